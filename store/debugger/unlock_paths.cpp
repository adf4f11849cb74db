#include "store/debugger/unlock_paths.hpp"

#include <algorithm>

#include "projections/goals/requirements.hpp"
#include "projections/rules/refs.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

class UnlockPathFinder {
public:
    UnlockPathFinder(const BoundRules& rules, const Thing& thing) : rules_(rules), thing_(thing) {}

    std::vector<UnlockPath> find() && {
        for (const GoalRule& goal : rules_.goals) consider(goal);
        for (const RecipeRule& recipe : rules_.recipes) consider(recipe);
        for (const ItemRule& item : rules_.items) consider(item);
        for (const RouteRule& route : rules_.routes) consider(route);
        for (const PlaceRule& place : rules_.places) consider(place);
        for (const ResetRule& reset : rules_.resets) {
            if (is(Kind::reset, reset.self) && !reset.conditions.empty())
                add("reset", reset.self.id, "It can be done when all it requires holds", reset.conditions);
        }
        if (is(Kind::knowledge, rules_.world.skill)) add("world", "", "Travel inside a region teaches it", {});
        return std::move(paths_);
    }

private:
    [[nodiscard]] bool is(Kind kind, const Ref& ref) const {
        return kind == thing_.kind && ref.ordinal == thing_.ordinal && ref.ordinal != no_ordinal;
    }
    [[nodiscard]] bool is_among(const Unlocks& unlocks) const {
        const auto among = [&](Kind kind, const std::vector<Ref>& refs) {
            return std::ranges::any_of(refs, [&](const Ref& ref) { return is(kind, ref); });
        };
        return among(Kind::generator, unlocks.generators) || among(Kind::flag, unlocks.flags) ||
               among(Kind::knowledge, unlocks.knowledge);
    }
    void add(std::string_view section, std::string id, std::string sentence, Conditions conditions,
             Ordinal goal = no_ordinal) {
        paths_.push_back({section, std::move(id), std::move(sentence), std::move(conditions), goal});
    }

    void consider(const GoalRule& goal) {
        const bool itself = is(Kind::goal, goal.self);
        if (!itself && !is_among(goal.unlocks)) return;
        add("goal", goal.self.id,
            itself ? "It completes when all it requires holds at once"
                   : "The goal " + in_quotes(goal.self.id) + " unlocks it",
            goal.conditions, goal.self.ordinal);
        if (!goal.on) return;
        paths_.back().trigger = &*goal.on;
        paths_.back().sentence += ", judged just before each " + in_quotes(trigger_text(*goal.on));
    }

    void consider(const RecipeRule& recipe) {
        const auto offer = [&](const char* verb) {
            add("recipe", recipe.self.id, "The recipe " + in_quotes(recipe.self.id) + verb,
                preconditions(rules_, recipe));
        };
        if (is(Kind::recipe, recipe.self)) {
            add("recipe", recipe.self.id, "It can be used when all it requires holds", preconditions(rules_, recipe));
        } else if (is_among(recipe.unlocks)) {
            offer(" unlocks it");
        } else if (is(Kind::knowledge, recipe.skill)) {
            offer(" teaches it");
        } else if (std::ranges::any_of(recipe.gives.items, [&](const Stack& s) { return is(Kind::item, s.item); })) {
            offer(" gives it");
        }
    }

    void consider(const ItemRule& item) {
        const bool itself = is(Kind::item, item.self) && !item.conditions.empty();
        if (!item.installable || (!itself && !is(Kind::knowledge, item.skill))) return;
        Conditions conditions = item.conditions;
        conditions.push_back({Measure::has, item.self});
        add("item", item.self.id,
            itself ? "It can be installed when all it requires holds"
                   : "Installing " + in_quotes(item.self.id) + " teaches it",
            std::move(conditions));
    }

    void consider(const RouteRule& route) {
        const auto offer = [&](const Ref& from, const Ref& to) {
            const bool leads_there = is(Kind::place, to);
            if (!leads_there && !is(Kind::knowledge, route.skill)) return;
            add("route", route.self.id,
                "The route from " + in_quotes(from.id) + (leads_there ? " leads there" : " teaches it"),
                arriving(to, route.conditions, {Measure::at, from}));
        };
        offer(route.from, route.to);
        if (!route.one_way) offer(route.to, route.from);
    }

    void consider(const PlaceRule& place) {
        if (!is(Kind::place, place.self)) return;
        Condition next_door{Measure::any};
        for (const PlaceRule& other : rules_.places) {
            const bool connects = &other != &place && !place.region.empty() && other.region == place.region;
            if (connects) next_door.parts.push_back({Measure::at, other.self});
        }
        if (next_door.parts.empty()) return;
        add("place", place.self.id, "The region " + in_quotes(place.region) + " leads there",
            arriving(place.self, {}, std::move(next_door)));
    }

    [[nodiscard]] Conditions arriving(const Ref& to, Conditions conditions, Condition departure) const {
        if (const PlaceRule* place = rules_.place(to.ordinal)) {
            conditions.insert(conditions.end(), place->conditions.begin(), place->conditions.end());
        }
        conditions.push_back(std::move(departure));
        return conditions;
    }

    const BoundRules& rules_;
    const Thing& thing_;
    std::vector<UnlockPath> paths_;
};

}  // namespace

std::vector<UnlockPath> unlock_paths(const State& state, const Thing& thing) {
    return UnlockPathFinder(*state.rules, thing).find();
}

}  // namespace waymark::detail
