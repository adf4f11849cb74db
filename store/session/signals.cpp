#include "store/session/signals.hpp"

#include <boost/signals2/signal.hpp>

namespace waymark::detail {
namespace {

/// Sets a flag until the end of the scope.
class Raised {
public:
    explicit Raised(bool& flag) : flag_(flag), before_(std::exchange(flag, true)) {}
    Raised(const Raised&) = delete;
    Raised& operator=(const Raised&) = delete;
    ~Raised() { flag_ = before_; }

private:
    bool& flag_;
    bool before_;
};

}  // namespace

struct Signals::Slots {
    std::array<boost::signals2::signal<void(const Change&)>, topics.size()> by_topic;
    /// Spares asking a signal whether it is empty, which takes a lock.
    bool was_heard = false;
};

Signals::Signals(Changes& changes) : changes_(changes) {}
Signals::~Signals() = default;

void Signals::call_guarded(const std::function<void(const Change&)>& listener, const Change& change) {
    if (silenced_) return;
    std::string cause;
    try {
        return listener(change);
    } catch (const std::exception& thrown) {
        cause = std::string(": ") + thrown.what();
    } catch (...) {
        cause = " something that is no std::exception";
    }
    if (change.topic != Topic::warning) changes_.collect(Warning{"a listener threw" + cause});
}

boost::signals2::connection Signals::connect(Topic topic, std::function<void(const Change&)> listener,
                                             const std::vector<Change>& backlog) {
    if (!slots_) slots_ = std::make_unique<Slots>();
    const auto shared = std::make_shared<decltype(listener)>(std::move(listener));
    const auto slot = [this, shared, not_before = fired_ + changes_.waiting()](const Change& change) {
        if (fired_ > not_before) call_guarded(*shared, change);
        slots_->was_heard = true;
    };
    auto connection = slots_->by_topic[static_cast<std::size_t>(topic)].connect(slot);
    {
        const Raised flag(delivering_);
        for (const Change& change : backlog) call_guarded(*shared, change);
    }
    deliver();
    return connection;
}

void Signals::deliver() {
    if (delivering_) return;
    const Raised flag(delivering_);
    while (changes_.waiting() > 0) {
        const Change change = changes_.take();
        ++fired_;
        slots_->was_heard = false;
        auto& signal = slots_->by_topic[static_cast<std::size_t>(change.topic)];
        signal(change);
        if (!slots_->was_heard && signal.empty()) changes_.stop_listening(change.topic);
    }
}

}  // namespace waymark::detail
