#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "projections/goals/triggers.hpp"
#include "projections/goals/watches.hpp"

namespace waymark::detail {

/// Finds the goals that have come to hold without looking at the others.
///
/// As with a SAT solver's watched literals, an open goal waits on one condition that is false, and is looked at again
/// only when that may have turned. A goal with `on` waits either so or on its trigger.
class GoalIndex {
public:
    /// Watches the goals of the state's rules, all of which are checked by the next `take_due`.
    explicit GoalIndex(const State& state);

    /// A goal, by its position, is not judged from `hold` until `release`.
    void hold(std::uint32_t goal) { held_[goal] = 1; }
    void release(std::uint32_t goal);

    /// Call after folding each event.
    void notice(const State& state, const Event& event) {
        watches_.notice(state, event);
        if (has_trait(event.type, EventInfo::opens_goal)) notice_opening(event);
    }
    void notice_counts(const State& state) { watches_.notice_all(state); }

    [[nodiscard]] bool has_triggers() const { return !triggers_.empty(); }
    /// Call just before each action and each member of a group, with `state` at its time.
    void notice_action(const State& state, std::span<const Event> events, const TextTable& texts);

    /// False if `take_due` would find nothing.
    [[nodiscard]] bool may_be_due(const State& state) {
        watches_.notice_time(state);
        return !watches_.woken.empty() || !suspects_.empty();
    }

    /// The first time at which it may be true with no action, which is the state's if it is now.
    [[nodiscard]] GameTime next_look(const State& state) {
        return suspects_.empty() ? watches_.next_alarm(state) : state.time;
    }

    /// The next goal to complete, which the caller must do: those that were triggered, and then the open ones whose
    /// conditions hold, each in file order. Null if there is none.
    const GoalRule* take_due(const State& state);

private:
    /// Triggered goals sort first.
    using Suspect = std::pair<bool, std::uint32_t>;

    void notice_opening(const Event& event);
    void sort_woken(const State& state);
    void push(Suspect suspect);
    [[nodiscard]] bool is_open(const State& state, std::uint32_t goal) const;
    /// False if all of its conditions hold.
    bool wait_on_unmet(const State& state, std::uint32_t goal);
    void try_trigger(const State& state, std::uint32_t goal, const RecordedAction& action);

    std::shared_ptr<const BoundRules> rules_;
    Watches watches_;
    Marks held_;
    Triggers triggers_;
    std::vector<std::uint32_t> candidates_;
    std::vector<Suspect> suspects_;  ///< A min-heap of goals to check.
};

}  // namespace waymark::detail
