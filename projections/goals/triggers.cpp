#include "projections/goals/triggers.hpp"

#include <algorithm>
#include <bit>

#include "projections/goals/waiters.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail {

Triggers::Range::Range() : low(-Waiters::lowest, 1), high(Waiters::lowest, -1) {}

Triggers::Range::Range(const Trigger& trigger) : low(Waiters::lowest, 0), high(-Waiters::lowest, 0) {
    using enum Compare;
    for (const auto& [comparison, amount, quantity] : trigger.bounds) {
        if (!quantity.empty()) continue;
        if (!is_upper_bound(comparison)) low = std::max(low, {amount, comparison == above ? 1 : 0});
        if (!is_lower_bound(comparison)) high = std::min(high, {amount, comparison == below ? -1 : 0});
    }
}

Triggers::Range::Range(const Range& left, const Range& right)
    : low(std::min(left.low, right.low)), high(std::max(left.high, right.high)) {}

std::uint32_t Triggers::Subjects::group_for(const Trigger& trigger, std::uint32_t next) {
    const std::string& id = trigger.subject.id;
    if (!id.empty() && !kind_acted_on(trigger.verb)) return checkpoints.try_emplace(id, next).first->second;
    if (is_prefix(id)) return prefixes.add(id, next);
    const Ordinal slot = trigger.subject.ordinal + 1;
    if (slot >= ordinals.size()) ordinals.resize(std::size_t{slot} + 1, PrefixTable::none);
    return ordinals[slot] = std::min(ordinals[slot], next);
}

Triggers::Triggers(const std::vector<GoalRule>& goals) {
    for (std::uint32_t goal = 0; goal < goals.size(); ++goal) {
        const auto& on = goals[goal].on;
        if (!on) continue;
        const auto verb = static_cast<std::size_t>(on->verb);
        by_verb_.resize(std::max(by_verb_.size(), verb + 1));
        const std::uint32_t group = by_verb_[verb].group_for(*on, static_cast<std::uint32_t>(groups_.size()));
        if (group == groups_.size()) groups_.emplace_back();
        groups_[group].goals.push_back(goal);
        places_.resize(goals.size());
        places_[goal] = {Range(*on), group};
    }
    for (Group& group : groups_) {
        std::ranges::sort(group.goals, {}, [&](std::uint32_t goal) { return places_[goal].range.low; });
        std::size_t node = std::bit_ceil(group.goals.size());
        group.armed.resize(2 * node);
        for (const std::uint32_t goal : group.goals) places_[goal].node = node++;
    }
}

void Triggers::Group::set(std::size_t node, const Range& range) {
    armed[node] = range;
    for (node /= 2; node > 0; node /= 2) armed[node] = Range(armed[2 * node], armed[2 * node + 1]);
}

void Triggers::Group::take(std::size_t node, const Edge& size, std::vector<std::uint32_t>& taken) {
    if (size < armed[node].low || armed[node].high < size) return;
    if (const std::size_t first_leaf = armed.size() / 2; node >= first_leaf) {
        taken.push_back(goals[node - first_leaf]);
        return set(node, {});
    }
    take(2 * node, size, taken);
    take(2 * node + 1, size, taken);
}

void Triggers::arm(std::uint32_t goal) {
    const Place& place = places_[goal];
    groups_[place.group].set(place.node, place.range);
}

void Triggers::take(const Catalog& state, const RecordedAction& action, std::vector<std::uint32_t>& taken) {
    const auto verb = static_cast<std::size_t>(action.verb);
    if (verb >= by_verb_.size()) return;
    const Subjects& subjects = by_verb_[verb];
    const auto take_from = [&](std::uint32_t group) {
        // Most actions are too small for any goal, and this is all that they cost.
        if (group != PrefixTable::none && action.size >= groups_[group].armed[1].low.first)
            groups_[group].take(1, {action.size, 0}, taken);
        return false;
    };
    for (const Ordinal slot : {Ordinal{0}, action.subject + 1}) {
        if (slot < subjects.ordinals.size()) take_from(subjects.ordinals[slot]);
    }
    if (!subjects.prefixes.empty()) subjects.prefixes.longest(action.subject_id(state), take_from);
    if (subjects.checkpoints.empty()) return;
    if (const auto named = subjects.checkpoints.find(action.name); named != subjects.checkpoints.end())
        take_from(named->second);
}

}  // namespace waymark::detail
