#pragma once

#include <boost/signals2/connection.hpp>
#include <functional>
#include <memory>
#include <span>
#include <vector>
#include <waymark/changes.hpp>
#include <waymark/health.hpp>

#include "projections/play/open_run.hpp"
#include "store/session/signalled_state.hpp"

namespace waymark::detail {

/// Turns what a game's actions change into signals, in order and one at a time.
class SignalQueue {
public:
    using Connection = boost::signals2::connection;
    template <class News>
    using Listener = std::function<void(const News&)>;
    enum class Topic { flag, knowledge, goal, chapter };

    /// `state` is the live state, and must outlast this. It was `before_opening` before the save was opened.
    SignalQueue(const State& state, SignalledState before_opening, std::vector<Warning> opening_warnings);
    SignalQueue(const SignalQueue&) = delete;
    SignalQueue& operator=(const SignalQueue&) = delete;
    ~SignalQueue();

    Connection connect(Listener<CurrencyChange> listener, Hear hear);
    Connection connect(Listener<GeneratorChange> listener, Hear hear);
    Connection connect(Listener<StatChange> listener, Hear hear);
    Connection connect(Topic topic, Listener<Toggle> listener, Hear hear);
    Connection connect(Listener<Warning> listener, Hear hear);
    Connection connect(Listener<Health> listener, const Health& now);

    /// Until something connects, actions need not be reported.
    [[nodiscard]] bool has_listeners() const { return has_listeners_; }
    /// Queues the net changes to the things that these events of a whole action are about. If memory runs out,
    /// the rest are told with their next change.
    void collect(std::span<const Event> open_run, const RunChanges& changes, std::span<const Event> recorded);
    void collect(Health health);
    /// Fires what is queued, unless that is under way further up the stack.
    void deliver();
    /// No listener hears anything more, even of what is being fired.
    void silence();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
    bool has_listeners_ = false;
};

}  // namespace waymark::detail
