#include "projections/goals/reopening.hpp"

#include <algorithm>
#include <set>

#include "projections/rules/refs.hpp"

namespace waymark::detail {

namespace {

using Things = std::set<std::pair<Kind, Ordinal>>;

void add_unlocks(const Unlocks& unlocks, Things& things) {
    for (const Ref& ref : unlocks.generators) things.emplace(Kind::generator, ref.ordinal);
    for (const Ref& ref : unlocks.flags) things.emplace(Kind::flag, ref.ordinal);
    for (const Ref& ref : unlocks.knowledge) things.emplace(Kind::knowledge, ref.ordinal);
}

/// What the goals that stay completed and the recipes that stay spent unlock.
Things provided(const State& state, const Marks& completed, const std::vector<Ordinal>& unspent) {
    Things things;
    for (const GoalRule& goal : state.rules->goals) {
        if (completed[goal.self.ordinal] != 0) add_unlocks(goal.unlocks, things);
    }
    for (const RecipeRule& recipe : state.rules->recipes) {
        if (state.used[recipe.self.ordinal] == 0 || std::ranges::binary_search(unspent, recipe.self.ordinal)) continue;
        add_unlocks(recipe.unlocks, things);
        things.emplace(Kind::knowledge, recipe.skill.ordinal);
    }
    return things;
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
        for (Ordinal ordinal = 0; ordinal < names.size(); ++ordinal) {
            if (names[ordinal] == ref.id || in_family(names[ordinal], ref.id)) listed.insert(ordinal);
        }
    };
    for (const ResetRule* reset : resets) {
        visit_cleared(*reset, [&](Kind its_kind, const std::vector<Ref>& refs) {
            if (its_kind == kind) std::ranges::for_each(refs, add);
        });
    }
    std::erase_if(listed, [&](Ordinal ordinal) { return !state.is_active(kind, ordinal); });
    return {listed.begin(), listed.end()};
}

std::vector<Event> reopening(const State& state, Resets resets) {
    std::vector<Event> events;
    std::vector<const GoalRule*> reopened;
    Marks completed = state.goals;
    for (const ResetRule* reset : resets) {
        for (const Ref& ref : reset->goals) {
            const GoalRule* goal = state.rules->goal(ref.ordinal);
            if (goal == nullptr || completed[ref.ordinal] == 0) continue;
            completed[ref.ordinal] = 0;
            reopened.push_back(goal);
            events.push_back({.type = EventType::goal_reopened, .subject = ref.ordinal});
        }
    }

    Things cleared;
    const auto clear = [&](Kind kind, Ordinal ordinal, Ordinal goal) {
        if (!cleared.emplace(kind, ordinal).second) return;
        if (kind == Kind::generator) return lock_generator(state, ordinal, goal, events);
        if ((kind == Kind::flag ? state.flags : state.knowledge)[ordinal] == 0) return;
        const EventType type = kind == Kind::flag ? EventType::flag_cleared : EventType::forgotten;
        events.push_back({.type = type, .subject = ordinal, .object = goal});
    };
    const Things kept =
        reopened.empty() ? Things() : provided(state, completed, listed_by(state, resets, Kind::recipe));
    for (const GoalRule* goal : reopened) {
        const auto lock = [&](Kind kind, const std::vector<Ref>& refs) {
            for (const Ref& ref : refs) {
                if (!kept.contains({kind, ref.ordinal})) clear(kind, ref.ordinal, goal->self.ordinal);
            }
        };
        lock(Kind::generator, goal->unlocks.generators);
        lock(Kind::flag, goal->unlocks.flags);
        lock(Kind::knowledge, goal->unlocks.knowledge);
    }
    for (const Kind kind : {Kind::flag, Kind::knowledge}) {
        for (const Ordinal ordinal : listed_by(state, resets, kind)) clear(kind, ordinal, no_ordinal);
    }
    return events;
}

}  // namespace waymark::detail
