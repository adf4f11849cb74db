#pragma once

#include <functional>
#include <set>

#include "migrate/judge.hpp"
#include "migrate/moments.hpp"

namespace waymark::detail {

/// All that today's goals add to the recorded facts of a walk: their completions, and the flags and knowledge that only
/// they have unlocked. It keeps the walk's state so.
class Overlay {
public:
    /// `notice` hears of each change to `state`, as an event that did not happen.
    Overlay(State& state, const Timeline& timeline, std::function<void(const Event&)> notice);

    [[nodiscard]] const std::vector<Judgement::Goal>& goals() const { return goals_; }

    void complete(const GoalRule& goal, bool is_between_actions = false);
    void open(Ordinal goal);
    /// Does what today's rules say of these resets. They lock no unlock that was recorded.
    void reset(std::span<const ResetRule* const> resets);

    /// Call before and after each recorded event about a flag or knowledge, which has the last word on it.
    void before_recorded(const Event& event);
    void after_recorded(const Event& event);
    /// Call after each event.
    void pass() {
        moments_.pass(state_.seq, [this](const Mark& mark) { return value_of(mark); });
    }

    /// Call at a `rewound`, and after the events that restore its target. False if the walk skipped that.
    bool start_rewind(Seq target);
    void finish_rewind();
    /// Call these two when the walk has lost track of what happened. The first is for a state that has been replaced.
    void forget_unlocks();
    /// Leaves completed only the goals for which `stays` is true. The state must have the goals that were recorded.
    void start_afresh(const std::function<bool(const GoalRule&)>& stays);

private:
    using Mark = std::pair<Kind, Ordinal>;

    [[nodiscard]] Judgement::Goal value_of(const Mark& mark) const;
    [[nodiscard]] std::uint8_t& in_state(const Mark& mark) const;
    void touch(const Mark& mark);
    void set_goal(Ordinal goal, const Judgement::Goal& judged);
    void unlock_for(const GoalRule& goal);
    void unlock(const Mark& mark);
    void lock(const Mark& mark);
    void keep_if_provided(const Mark& mark);
    void show(const Mark& mark, bool on);

    State& state_;
    std::function<void(const Event&)> notice_;
    std::vector<Judgement::Goal> goals_;
    std::set<Mark> unlocked_;
    Moments<Mark, Judgement::Goal> moments_;
    /// The goals with `rewind = false` that unlock each thing.
    std::multimap<Mark, Ordinal> keepers_;
    bool is_rewinding_ = false;
    /// Once the rewind under way has restored the recorded facts.
    std::vector<Mark> to_unlock_;
};

}  // namespace waymark::detail
