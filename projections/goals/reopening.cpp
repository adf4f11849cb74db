#include "projections/goals/reopening.hpp"

#include <set>

namespace waymark::detail {
namespace {

/// Calls `visit` with the event that would lock each thing that `goal` unlocks and that holds now.
template <class Visitor>
void visit_locks(const Progress& state, const GoalRule& goal, const Visitor& visit) {
    const auto lock = [&](EventType type, const Ref& what) {
        visit(Event{.type = type, .subject = what.ordinal, .object = goal.self.ordinal});
    };
    for (const Ref& generator : goal.unlocks.generators) {
        const Generator& now = state.generators[generator.ordinal];
        if (now.unlocked || now.available) lock(EventType::generator_locked, generator);
    }
    for (const Ref& flag : goal.unlocks.flags) {
        if (state.flags[flag.ordinal] != 0) lock(EventType::flag_cleared, flag);
    }
    for (const Ref& knowledge : goal.unlocks.knowledge) {
        if (state.knowledge[knowledge.ordinal] != 0) lock(EventType::forgotten, knowledge);
    }
}

}  // namespace

std::vector<Event> reopening(const Progress& state, const BoundRules& rules, std::span<const Ref> goals) {
    std::vector<Event> events;
    std::vector<const GoalRule*> reopened;
    Marks completed = state.goals;
    for (const Ref& ref : goals) {
        const GoalRule* goal = rules.goal(ref.ordinal);
        if (goal == nullptr || completed[ref.ordinal] == 0) continue;
        completed[ref.ordinal] = 0;
        reopened.push_back(goal);
        events.push_back({.type = EventType::goal_reopened, .subject = ref.ordinal});
    }

    std::set<std::pair<EventType, Ordinal>> settled;
    const auto settle = [&](const Event& lock) { return settled.emplace(lock.type, lock.subject).second; };
    for (const GoalRule& goal : rules.goals) {
        if (completed[goal.self.ordinal] != 0) visit_locks(state, goal, settle);
    }
    for (const GoalRule* goal : reopened) {
        visit_locks(state, *goal, [&](const Event& lock) {
            if (settle(lock)) events.push_back(lock);
        });
    }
    return events;
}

}  // namespace waymark::detail
