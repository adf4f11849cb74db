#include "store/session/signal_queue.hpp"

#include <array>
#include <boost/signals2/signal.hpp>
#include <variant>

#include "events/codec/failure.hpp"

namespace waymark::detail {
namespace {

template <class News>
using Signal = boost::signals2::signal<void(const News&)>;
using Topic = SignalQueue::Topic;

// Queued news names things by ordinal, so that queueing it allocates nothing.
struct CurrencyNews {
    Ordinal ordinal;
    Currency now;
    Amount balance_before;
};
struct GeneratorNews {
    Ordinal ordinal;
    Generator now;
};
struct StatNews {
    Ordinal ordinal;
    std::optional<Amount> now;
    std::optional<Amount> before;
};
struct ToggleNews {
    Topic topic;
    Ordinal ordinal;
    bool on;
};
using Queued = std::variant<CurrencyNews, GeneratorNews, StatNews, ToggleNews, Warning, Health>;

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

struct TopicInfo {
    Kind kind;
    Marks SignalledState::* marks;
};

const TopicInfo& info(Topic topic) {
    static constexpr std::array<TopicInfo, 4> topics{{{Kind::flag, &SignalledState::flags},
                                                      {Kind::knowledge, &SignalledState::knowledge},
                                                      {Kind::goal, &SignalledState::goals},
                                                      {Kind::goal, &SignalledState::chapters}}};
    return topics.at(static_cast<std::size_t>(topic));
}

}  // namespace

struct SignalQueue::Parts {
    const State& state;
    SignalledState before_opening;
    SignalledState after_opening;
    /// As of the last news queued.
    SignalledState told;
    std::vector<Warning> opening_warnings;
    Marks is_chapter{};

    Signal<CurrencyChange> currency_signal{};
    Signal<GeneratorChange> generator_signal{};
    Signal<StatChange> stat_signal{};
    std::array<Signal<Toggle>, 4> toggle_signals{};
    Signal<Warning> warning_signal{};
    Signal<Health> health_signal{};

    std::vector<Queued> queue{};
    std::uint64_t queued_ever = 0;
    std::uint64_t fired_ever = 0;
    bool delivering = false;
    bool silenced = false;
    CurrencyChange currency_change{};  ///< Reused, for the memory of its id.
    StatChange stat_change{};

    void enqueue(Queued news) {
        queue.push_back(std::move(news));
        ++queued_ever;
    }

    template <class News>
    void call_guarded(const Listener<News>& listener, const News& news) {
        if (silenced) return;
        std::string cause;
        try {
            return listener(news);
        } catch (const std::exception& thrown) {
            cause = std::string(": ") + thrown.what();
        } catch (...) {
            cause = " something that is no std::exception";
        }
        if constexpr (!std::is_same_v<News, Warning>) enqueue(Warning{"a listener threw" + cause});
    }

    /// The listener hears `backlog` now, and then only what is queued from here on.
    template <class News>
    Connection connect(Signal<News>& signal, Listener<News> listener, const std::vector<News>& backlog) {
        const auto shared = std::make_shared<Listener<News>>(std::move(listener));
        Connection connection = signal.connect([this, shared, connected_after = queued_ever](const News& news) {
            if (fired_ever > connected_after) call_guarded(*shared, news);
        });
        {
            const Raised flag(delivering);
            for (const News& news : backlog) call_guarded(*shared, news);
        }
        deliver();
        return connection;
    }

    /// What a new listener is told of one kind. `describe` makes the news, `is_notable` picks what `everything` adds.
    template <class News, class T>
    std::vector<News> backlog(Hear hear, Kind kind, std::vector<T> SignalledState::* list, auto is_notable,
                              auto describe) {
        std::vector<News> news;
        told = SignalledState(state);
        const std::vector<T>& before = before_opening.*list;
        const std::vector<T>& after = after_opening.*list;
        for (Ordinal ordinal = 0; hear != Hear::from_now && ordinal < (told.*list).size(); ++ordinal) {
            const T& now = (told.*list)[ordinal];
            const bool by_opening =
                ordinal < after.size() && before[ordinal] != after[ordinal] && now == after[ordinal];
            if (!(by_opening || (hear == Hear::everything && is_notable(now))) || !state.is_active(kind, ordinal))
                continue;
            news.push_back(describe(state.names[kind][ordinal], now, by_opening ? before[ordinal] : now));
            news.back().origin = by_opening ? Origin::opening : Origin::earlier;
        }
        return news;
    }

    void collect_toggle(Topic topic, Ordinal ordinal, std::uint8_t now) {
        Marks& marks = told.*info(topic).marks;
        if (ordinal >= marks.size()) marks.resize(std::size_t{ordinal} + 1);
        if (marks[ordinal] != now) enqueue(ToggleNews{topic, ordinal, now != 0});
        marks[ordinal] = now;
    }

    void collect(Kind kind, Ordinal ordinal) {
        if (kind == Kind::currency && told.currencies[ordinal] != state.currencies[ordinal]) {
            enqueue(CurrencyNews{ordinal, state.currencies[ordinal], told.currencies[ordinal].balance});
            told.currencies[ordinal] = state.currencies[ordinal];
        } else if (kind == Kind::generator && told.generators[ordinal] != state.generators[ordinal]) {
            enqueue(GeneratorNews{ordinal, state.generators[ordinal]});
            told.generators[ordinal] = state.generators[ordinal];
        } else if (kind == Kind::stat) {
            told.extend_stats_to(state);
            const auto now = level(state, Measure::stat, ordinal);
            if (now != told.stats[ordinal]) enqueue(StatNews{ordinal, now, told.stats[ordinal]});
            told.stats[ordinal] = now;
        } else if (kind == Kind::flag) {
            collect_toggle(Topic::flag, ordinal, state.flags[ordinal]);
        } else if (kind == Kind::knowledge) {
            collect_toggle(Topic::knowledge, ordinal, state.knowledge[ordinal]);
        } else if (kind == Kind::goal) {
            collect_toggle(Topic::goal, ordinal, state.goals[ordinal]);
            if (is_chapter[ordinal] != 0) collect_toggle(Topic::chapter, ordinal, state.goals[ordinal]);
        }
    }

    void fire(const CurrencyNews& news) {
        currency_change.id = state.names[Kind::currency][news.ordinal];
        currency_change.now = news.now;
        currency_change.balance_before = news.balance_before;
        currency_signal(currency_change);
    }
    void fire(const StatNews& news) {
        stat_change.id = state.names[Kind::stat][news.ordinal];
        stat_change.now = news.now;
        stat_change.before = news.before;
        stat_signal(stat_change);
    }
    void fire(const GeneratorNews& news) { generator_signal({state.names[Kind::generator][news.ordinal], news.now}); }
    void fire(const ToggleNews& news) {
        toggle_signals.at(static_cast<std::size_t>(news.topic))(
            {state.names[info(news.topic).kind][news.ordinal], news.on});
    }
    void fire(const Warning& news) { warning_signal(news); }
    void fire(const Health& news) { health_signal(news); }

    void deliver() {
        if (delivering) return;
        const Raised flag(delivering);
        // By index, as listeners add to the queue.
        while (fired_ever < queued_ever) {
            const Queued news = std::move(queue[queue.size() - (queued_ever - fired_ever)]);
            ++fired_ever;
            std::visit([this](const auto& one) { this->fire(one); }, news);
        }
        queue.clear();
    }
};

SignalQueue::SignalQueue(const State& state, SignalledState before_opening, std::vector<Warning> opening_warnings)
    : parts_(new Parts{state, std::move(before_opening), SignalledState(state), SignalledState(state),
                       std::move(opening_warnings)}) {
    parts_->before_opening.extend_to(state);
    parts_->is_chapter.resize(state.goals.size());
    for (const Ref& chapter : *state.rules->chapters) parts_->is_chapter[chapter.ordinal] = 1;
}

SignalQueue::~SignalQueue() = default;

SignalQueue::Connection SignalQueue::connect(Listener<CurrencyChange> listener, Hear hear) {
    const auto backlog = parts_->backlog<CurrencyChange>(
        hear, Kind::currency, &SignalledState::currencies, [](const Currency&) { return true; },
        [](const std::string& id, const Currency& now, const Currency& was) {
            return CurrencyChange{id, now, was.balance};
        });
    has_listeners_ = true;
    return parts_->connect(parts_->currency_signal, std::move(listener), backlog);
}

SignalQueue::Connection SignalQueue::connect(Listener<GeneratorChange> listener, Hear hear) {
    const auto backlog = parts_->backlog<GeneratorChange>(
        hear, Kind::generator, &SignalledState::generators, [](const Generator& now) { return now != Generator{}; },
        [](const std::string& id, const Generator& now, const Generator&) { return GeneratorChange{id, now}; });
    has_listeners_ = true;
    return parts_->connect(parts_->generator_signal, std::move(listener), backlog);
}

SignalQueue::Connection SignalQueue::connect(Listener<StatChange> listener, Hear hear) {
    using Level = std::optional<Amount>;
    const auto backlog = parts_->backlog<StatChange>(
        hear, Kind::stat, &SignalledState::stats, [](const Level& now) { return now.has_value(); },
        [](const std::string& id, const Level& now, const Level& was) { return StatChange{id, now, was}; });
    has_listeners_ = true;
    return parts_->connect(parts_->stat_signal, std::move(listener), backlog);
}

SignalQueue::Connection SignalQueue::connect(Topic topic, Listener<Toggle> listener, Hear hear) {
    const auto backlog = parts_->backlog<Toggle>(
        hear, info(topic).kind, info(topic).marks, [](std::uint8_t now) { return now != 0; },
        [](const std::string& id, std::uint8_t now, std::uint8_t) { return Toggle{id, now != 0}; });
    has_listeners_ = true;
    return parts_->connect(parts_->toggle_signals.at(static_cast<std::size_t>(topic)), std::move(listener), backlog);
}

SignalQueue::Connection SignalQueue::connect(Listener<Warning> listener, Hear hear) {
    return parts_->connect(parts_->warning_signal, std::move(listener),
                           hear == Hear::from_now ? std::vector<Warning>{} : parts_->opening_warnings);
}

SignalQueue::Connection SignalQueue::connect(Listener<Health> listener, const Health& now) {
    return parts_->connect(parts_->health_signal, std::move(listener),
                           now.ok() ? std::vector<Health>{} : std::vector{now});
}

void SignalQueue::collect(std::span<const Event> open_run, const RunChanges& changes, std::span<const Event> recorded) {
    const auto notice = [&](const Event& event) {
        if (const auto kind = subject_kind(event.type)) parts_->collect(*kind, event.subject);
    };
    (void)guarded([&] {
        if (changes.front() < open_run.size()) notice(open_run[changes.front()]);
        for (const Event& event : recorded) notice(event);
    });
}

void SignalQueue::collect(Health health) {
    if (health.failure) parts_->enqueue(Warning{"the save cannot be written: " + health.failure->message});
    parts_->enqueue(std::move(health));
}

void SignalQueue::deliver() { parts_->deliver(); }

void SignalQueue::silence() { parts_->silenced = true; }

}  // namespace waymark::detail
