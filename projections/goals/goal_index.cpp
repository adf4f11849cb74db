#include "projections/goals/goal_index.hpp"

#include <algorithm>
#include <functional>

#include "projections/goals/conditions.hpp"

namespace waymark::detail {

GoalIndex::GoalIndex(const State& state)
    : rules_(state.rules), watches_(rules_ ? rules_->goals.size() : 0, state.place), held_(watches_.rounds().size()) {
    if (rules_) triggers_ = Triggers(rules_->goals);
    for (std::uint32_t goal = 0; goal < held_.size(); ++goal) watches_.woken.push_back(goal);
}

void GoalIndex::release(std::uint32_t goal) {
    held_[goal] = 0;
    watches_.woken.push_back(goal);
}

void GoalIndex::notice_opening(const Event& event) {
    if (const GoalRule* goal = rules_->goal(event.subject))
        watches_.woken.push_back(static_cast<std::uint32_t>(goal - rules_->goals.data()));
}

bool GoalIndex::is_open(const State& state, std::uint32_t goal) const {
    return held_[goal] == 0 && state.goals[rules_->goals[goal].self.ordinal] == 0;
}

void GoalIndex::push(Suspect suspect) {
    suspects_.push_back(suspect);
    std::ranges::push_heap(suspects_, std::greater{});
}

void GoalIndex::sort_woken(const State& state) {
    for (const std::uint32_t goal : watches_.woken) {
        if (!rules_->goals[goal].on) {
            push({true, goal});
        } else if (is_open(state, goal)) {
            watches_.renew(goal);
            triggers_.arm(goal);
        }
    }
    watches_.woken.clear();
}

void GoalIndex::notice_action(const State& state, std::span<const Event> events, const TextTable& texts) {
    const auto action = recorded_action(events, texts);
    if (!action) return;
    watches_.notice_time(state);
    sort_woken(state);
    triggers_.take(state, *action, candidates_);
    for (const std::uint32_t goal : candidates_) try_trigger(state, goal, *action);
    candidates_.clear();
}

void GoalIndex::try_trigger(const State& state, std::uint32_t goal, const RecordedAction& action) {
    if (!is_open(state, goal) || wait_on_unmet(state, goal)) return;
    const bool fits = std::ranges::all_of(rules_->goals[goal].on->bounds, [&](const Bound& bound) {
        return compares(action.size, bound.comparison, limit(state, bound));
    });
    fits ? push({false, goal}) : triggers_.arm(goal);
}

const GoalRule* GoalIndex::take_due(const State& state) {
    watches_.notice_time(state);
    sort_woken(state);
    while (!suspects_.empty()) {
        const auto [is_plain, goal] = suspects_.front();
        std::ranges::pop_heap(suspects_, std::greater{});
        suspects_.pop_back();
        if (is_open(state, goal) && (!is_plain || !wait_on_unmet(state, goal))) return &rules_->goals[goal];
    }
    return nullptr;
}

bool GoalIndex::wait_on_unmet(const State& state, std::uint32_t goal) {
    const Ticket ticket = watches_.renew(goal);
    const Conditions& conditions = rules_->goals[goal].conditions;
    if (watches_.wait_on_one(state, conditions, true, ticket)) return true;
    return std::ranges::any_of(conditions, [&](const Condition& requirement) {
        const Condition* unknown = unknown_quantity(state, requirement);
        if (unknown != nullptr) watches_.wait_until_known(*unknown, ticket);
        return unknown != nullptr;
    });
}

}  // namespace waymark::detail
