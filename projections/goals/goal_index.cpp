#include "projections/goals/goal_index.hpp"

#include <algorithm>
#include <functional>

#include "projections/goals/conditions.hpp"

namespace waymark::detail {

GoalIndex::GoalIndex(const State& state)
    : rules_(state.rules), watches_(rules_ ? rules_->goals.size() : 0, state.place), held_(watches_.rounds().size()) {
    for (std::uint32_t goal = 0; goal < held_.size(); ++goal) {
        has_triggers_ = has_triggers_ || rules_->goals[goal].on;
        watches_.woken.push_back(goal);
    }
    triggers_.resize(has_triggers_ ? static_cast<std::size_t>(Verb::rewind) + 1 : 0);
}

void GoalIndex::release(std::uint32_t goal) {
    held_[goal] = 0;
    watches_.woken.push_back(goal);
}

void GoalIndex::notice_opening(const Event& event) {
    using enum EventType;
    if (event.type != goal_reopened && event.type != goal_revoked && event.type != goal_undone) return;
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
        const auto& on = rules_->goals[goal].on;
        if (!on) {
            push({true, goal});
        } else if (is_open(state, goal)) {
            wait_on_trigger(goal, on->bounds.empty() ? nullptr : on->bounds.data());
        }
    }
    watches_.woken.clear();
}

void GoalIndex::wait_on_trigger(std::uint32_t goal, const Bound* bound) {
    const Trigger& on = *rules_->goals[goal].on;
    std::vector<Waiters>& by_subject = triggers_[static_cast<std::size_t>(on.verb)];
    const Ordinal slot = on.subject.ordinal + 1;
    if (slot >= by_subject.size()) by_subject.resize(std::size_t{slot} + 1);
    const bool is_fixed = bound != nullptr && bound->quantity.empty();
    by_subject[slot].add(is_fixed ? bound->comparison : Compare::at_least, is_fixed ? bound->amount : Waiters::lowest,
                         watches_.renew(goal), watches_.rounds());
}

void GoalIndex::notice_action(const State& state, std::span<const Event> events, const TextTable& texts) {
    const auto action = recorded_action(events, texts);
    if (!action) return;
    watches_.notice_time(state);
    sort_woken(state);
    std::vector<Waiters>& by_subject = triggers_[static_cast<std::size_t>(action->verb)];
    for (const Ordinal slot : {Ordinal{0}, action->subject + 1}) {
        if (slot >= by_subject.size()) continue;
        by_subject[slot].wake(action->size, [&](const Ticket& ticket) {
            if (watches_.is_current(ticket)) candidates_.push_back(ticket.goal);
        });
    }
    for (const std::uint32_t goal : candidates_) try_trigger(state, goal, *action);
    candidates_.clear();
}

void GoalIndex::try_trigger(const State& state, std::uint32_t goal, const RecordedAction& action) {
    if (!is_open(state, goal) || wait_on_first_unmet(state, goal)) return;
    const Trigger& on = *rules_->goals[goal].on;
    const auto unmet = std::ranges::find_if(
        on.bounds, [&](const Bound& bound) { return !compares(action.size, bound.comparison, limit(state, bound)); });
    if (unmet != on.bounds.end()) return wait_on_trigger(goal, &*unmet);
    if (!action.has_subject(state, on)) return wait_on_trigger(goal, nullptr);
    push({false, goal});
}

const GoalRule* GoalIndex::take_due(const State& state) {
    watches_.notice_time(state);
    sort_woken(state);
    while (!suspects_.empty()) {
        const auto [is_plain, goal] = suspects_.front();
        std::ranges::pop_heap(suspects_, std::greater{});
        suspects_.pop_back();
        if (is_open(state, goal) && (!is_plain || !wait_on_first_unmet(state, goal))) return &rules_->goals[goal];
    }
    return nullptr;
}

bool GoalIndex::wait_on_first_unmet(const State& state, std::uint32_t goal) {
    const Ticket ticket = watches_.renew(goal);
    const Conditions& conditions = rules_->goals[goal].conditions;
    const auto unmet = std::ranges::find_if(conditions, [&](const Condition& one) { return !holds(state, one); });
    if (unmet != conditions.end()) watches_.wait(state, *unmet, true, ticket);
    return unmet != conditions.end();
}

}  // namespace waymark::detail
