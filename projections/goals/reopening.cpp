#include "projections/goals/reopening.hpp"

#include <algorithm>
#include <set>

#include "projections/rules/refs.hpp"

namespace waymark::detail {

namespace {

using Things = std::set<std::pair<Kind, Ordinal>>;

/// Whether a goal that stays completed or a recipe that stays spent unlocks it.
bool is_provided(const State& state, std::pair<Kind, Ordinal> thing, const Things& undone) {
    const auto [first, last] = state.rules->providers.equal_range(thing);
    return std::any_of(first, last, [&](const auto& entry) {
        const auto [kind, ordinal] = entry.second;
        return (kind == Kind::goal ? state.goals : state.used)[ordinal] != 0 && !undone.contains(entry.second);
    });
}

/// Takes a generator back to how it starts.
void lock_generator(const State& state, Ordinal ordinal, Ordinal goal, std::vector<Event>& events) {
    const Generator& now = state.generators[ordinal];
    const GeneratorRule* rule = state.rules->generator(ordinal);
    if (rule == nullptr || (!rule->starts_unlocked && !rule->starts_available)) {
        if (now.unlocked || now.available)
            events.push_back({.type = EventType::generator_locked, .subject = ordinal, .object = goal});
    } else if (now.unlocked && !rule->starts_unlocked) {
        events.push_back({.type = EventType::unlocked_set, .subject = ordinal});
    } else if (now.available && !rule->starts_available) {
        events.push_back({.type = EventType::available_set, .subject = ordinal});
    }
}

}  // namespace

std::vector<Ordinal> listed_by(const State& state, Resets resets, Kind kind) {
    std::set<Ordinal> listed;
    const NameTable& names = state.names[kind];
    const auto add = [&](const Ref& ref) {
        if (!is_prefix(ref.id)) return void(listed.insert(ref.ordinal));
        if (const std::uint32_t family = state.rules->family_prefixes(kind).find(ref.id); family != no_family) {
            const std::vector<Ordinal> held = state.held_members(family);
            return listed.insert(held.begin(), held.end());
        }
        // Recipes have no families, and neither has a reset that is no longer in the rules.
        for (Ordinal ordinal = 0; ordinal < names.size(); ++ordinal) {
            if (names[ordinal] == ref.id || in_family(names[ordinal], ref.id)) listed.insert(ordinal);
        }
    };
    for (const ResetRule* reset : resets) {
        visit_cleared(*reset, [&](Kind its_kind, const std::vector<Ref>& refs) {
            if (its_kind == kind) std::ranges::for_each(refs, add);
        });
    }
    std::erase_if(listed,
                  [&](Ordinal ordinal) { return !state.is_active(kind, ordinal) || state.is_shared(kind, ordinal); });
    return {listed.begin(), listed.end()};
}

std::vector<Event> reopening(const State& state, Resets resets) {
    std::vector<Event> events;
    std::vector<const GoalRule*> reopened;
    Things undone;
    for (const ResetRule* reset : resets) {
        for (const Ref& ref : reset->goals) {
            const GoalRule* goal = state.rules->goal(ref.ordinal);
            if (goal == nullptr || goal->is_shared ||
                (state.goals[ref.ordinal] == 0 && state.prepaid[ref.ordinal] == 0))
                continue;
            if (!undone.emplace(Kind::goal, ref.ordinal).second) continue;
            if (state.goals[ref.ordinal] != 0) reopened.push_back(goal);
            events.push_back({.type = EventType::goal_reopened, .subject = ref.ordinal});
        }
    }

    Things cleared;
    const auto clear = [&](Kind kind, Ordinal ordinal, Ordinal goal) {
        if (!cleared.emplace(kind, ordinal).second || state.is_shared(kind, ordinal)) return;
        if (kind == Kind::generator) return lock_generator(state, ordinal, goal, events);
        if ((kind == Kind::flag ? state.flags : state.knowledge)[ordinal] == 0) return;
        const EventType type = kind == Kind::flag ? EventType::flag_cleared : EventType::forgotten;
        events.push_back({.type = type, .subject = ordinal, .object = goal});
    };
    for (const Ordinal recipe : listed_by(state, resets, Kind::recipe)) undone.emplace(Kind::recipe, recipe);
    Things asked;
    for (const GoalRule* goal : reopened) {
        visit_unlocks(goal->unlocks, [&](Kind kind, const Ref& ref) {
            if (asked.emplace(kind, ref.ordinal).second && !is_provided(state, {kind, ref.ordinal}, undone))
                clear(kind, ref.ordinal, goal->self.ordinal);
        });
    }
    for (const Kind kind : {Kind::flag, Kind::knowledge}) {
        for (const Ordinal ordinal : listed_by(state, resets, kind)) clear(kind, ordinal, no_ordinal);
    }
    return events;
}

}  // namespace waymark::detail
