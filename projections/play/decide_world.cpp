#include <algorithm>

#include "events/limits.hpp"
#include "projections/goals/conditions.hpp"
#include "projections/play/preconditions.hpp"
#include "projections/rules/verbs.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

Error not_allowed(std::string message) { return {ErrorCode::not_allowed, std::move(message)}; }

/// Sums stop at twice the largest count, which is past any capacity.
std::int64_t add_units(std::int64_t sum, std::int64_t count) { return std::min(sum + count, 2 * limits::count); }

std::int64_t units_in(const Goods& goods) {
    std::int64_t units = 0;
    for (const Stack& stack : goods.items) units = add_units(units, stack.count);
    return units;
}

/// Decides one world action about the thing in `ordinal`.
struct WorldDecision {
    const State& state;
    const BoundRules& rules;
    const Action& action;
    Ordinal ordinal;
    std::vector<Event>& out;

    Status go() {
        if (state.place == ordinal) return not_allowed("the player is at " + subject() + " already");
        const PlaceRule& target = *rules.place(ordinal);
        const auto skill = action.force ? Ref{} : find_way(target);
        if (!skill) return skill.error();
        for (Ordinal recipe = 0; recipe < state.working.size(); ++recipe) {
            if (state.working[recipe] != 0) out.push_back({.type = EventType::cancelled, .subject = recipe});
        }
        out.push_back({.type = EventType::moved, .subject = ordinal});
        teach(*skill);
        return require(target.conditions, "entering " + subject());
    }

    Status take() {
        if (Status counted = check_count(action.count, state.carried[ordinal]); !counted) return counted;
        std::int64_t wanted = action.count;
        const auto take_from = [&](Ordinal place) {
            const std::int64_t count = std::min(wanted, state.lying(place, ordinal));
            if (count > 0)
                out.push_back({.type = EventType::took, .subject = ordinal, .object = place, .amount = count});
            wanted -= count;
        };
        if (here() != nullptr) take_from(state.place);
        for (const PlaceRule& place : rules.places) {
            if (action.force && place.self.ordinal != state.place) take_from(place.self.ordinal);
        }
        if (wanted == 0) return check_room(action.count);
        return Error{ErrorCode::insufficient,
                     "not enough " + subject() + " lies " + (action.force ? "anywhere" : "at " + place_name()) + ": " +
                         std::to_string(wanted) + " missing",
                     {{action.id, wanted}}};
    }

    Status drop() {
        if (Status counted = check_count(action.count, state.lying(state.place, ordinal)); !counted) return counted;
        if (here() == nullptr || (!here()->storage && !action.force)) {
            return not_allowed("items cannot be left at " + place_name() + ", which has no storage");
        }
        out.push_back({.type = EventType::dropped, .subject = ordinal, .object = state.place, .amount = action.count});
        return check_carried(action.count);
    }

    Status give() {
        if (Status counted = check_count(action.count, state.carried[ordinal]); !counted) return counted;
        out.push_back({.type = EventType::produced, .subject = ordinal, .amount = action.count});
        return check_room(action.count);
    }

    Status lose() {
        if (Status counted = check_count(action.count, 0); !counted) return counted;
        out.push_back({.type = EventType::consumed, .subject = ordinal, .amount = action.count});
        return check_carried(action.count);
    }

    Status install() {
        const ItemRule& item = *rules.item(ordinal);
        if (!item.installable) return not_allowed(subject() + " is not installable");
        if (state.installed[ordinal] != 0) return not_allowed(subject() + " is installed already");
        if (Status carried = check_carried(1); !carried) return carried;
        for (const ItemRule& other : rules.items) {
            if (state.installed[other.self.ordinal] != 0 && !item.socket.empty() && other.socket == item.socket) {
                return not_allowed("the slot " + in_quotes(item.socket) + " holds " + in_quotes(other.self.id));
            }
        }
        out.push_back({.type = EventType::installed, .subject = ordinal});
        teach(item.skill);
        return require(item.conditions, "installing " + subject());
    }

    Status uninstall() {
        if (state.installed[ordinal] == 0) return not_allowed(subject() + " is not installed");
        if (Status counted = check_count(1, state.carried[ordinal]); !counted) return counted;
        out.push_back({.type = EventType::uninstalled, .subject = ordinal});
        return check_room(1);
    }

    Status begin() {
        out.push_back({.type = EventType::began, .subject = ordinal});
        return check_usable(*rules.recipe(ordinal));
    }

    Status cancel() {
        if (state.working[ordinal] == 0) return not_allowed("the recipe " + subject() + " has not been begun");
        out.push_back({.type = EventType::cancelled, .subject = ordinal});
        return {};
    }

    Status use() {
        const RecipeRule& recipe = *rules.recipe(ordinal);
        if (Status usable = check_usable(recipe); !usable) return usable;
        for (const Stack& stack : recipe.gives.items) {
            if (stack.count == 0) continue;
            if (Status counted = check_count(stack.count, state.carried[stack.item.ordinal]); !counted) return counted;
        }
        for (const Sum& sum : recipe.gives.currencies) {
            if (Status in_range = check_range(state, sum.currency.ordinal, sum.amount); !in_range) return in_range;
        }
        out.push_back({.type = EventType::used, .subject = ordinal, .amount = recipe.once ? 1 : 0});
        exchange(recipe.takes, EventType::consumed, EventType::spent);
        exchange(recipe.gives, EventType::produced, EventType::earned);
        decide_unlocks(state, recipe.unlocks, no_ordinal, out);
        if (std::ranges::count(recipe.unlocks.knowledge, recipe.skill.ordinal, &Ref::ordinal) == 0) teach(recipe.skill);
        decide_locks(state, recipe.locks, recipe.unlocks, out);
        return check_room(units_in(recipe.gives) - units_in(recipe.takes));
    }

private:
    [[nodiscard]] const PlaceRule* here() const { return rules.place(state.place); }
    [[nodiscard]] std::string subject() const { return in_quotes(action.id); }
    [[nodiscard]] std::string place_name() const { return here() != nullptr ? in_quotes(here()->self.id) : "no place"; }

    /// The skill of the first open way from here to `target`.
    [[nodiscard]] Result<Ref> find_way(const PlaceRule& target) const {
        const bool same_region = here() != nullptr && !target.region.empty() && here()->region == target.region;
        if (same_region && action.via.empty()) return rules.world.skill;

        const RouteRule* first_shut = nullptr;
        for (const RouteRule& route : rules.routes) {
            const bool forward = route.from.ordinal == state.place && route.to.ordinal == ordinal;
            const bool backward = !route.one_way && route.to.ordinal == state.place && route.from.ordinal == ordinal;
            if (!(forward || backward) || (!action.via.empty() && route.self.id != action.via)) continue;
            if (holds(state, route.conditions)) return route.skill;
            if (first_shut == nullptr) first_shut = &route;
        }
        const std::string way = "from " + place_name() + " to " + subject();
        if (first_shut != nullptr) return require(first_shut->conditions, "the route " + way).error();
        return not_allowed("no route " + (action.via.empty() ? "" : in_quotes(action.via) + " ") + "leads " + way);
    }

    [[nodiscard]] Status require(const Conditions& conditions, const std::string& what) const {
        return action.force ? Status() : check_requirements(state, conditions, what);
    }

    [[nodiscard]] Status check_usable(const RecipeRule& recipe) const {
        if (recipe.once && state.used[ordinal] != 0) return not_allowed("the recipe " + subject() + " works only once");
        if (!action.force && !recipe.at.empty() && std::ranges::count(recipe.at, state.place, &Ref::ordinal) == 0) {
            return not_allowed("the recipe " + subject() + " cannot be used at " + place_name() + "; try " +
                               in_quotes(recipe.at.front().id));
        }
        if (Status open = require(recipe.conditions, "the recipe " + subject()); !open) return open;
        return check_affordable(state, recipe.takes);
    }

    [[nodiscard]] Status check_carried(std::int64_t count) const {
        return check_affordable(state, {.items = {Stack{{action.id, ordinal}, count}}});
    }

    [[nodiscard]] Status check_room(std::int64_t more) const {
        if (action.force || !rules.world.capacity || more <= 0) return {};
        std::int64_t load = more;
        for (const ItemRule& item : rules.items) load = add_units(load, state.carried[item.self.ordinal]);
        if (load <= *rules.world.capacity) return {};
        return not_allowed("no room: the player would carry " + std::to_string(load) + ", and the capacity is " +
                           std::to_string(*rules.world.capacity));
    }

    void exchange(const Goods& goods, EventType for_items, EventType for_currencies) {
        for (const Stack& stack : goods.items) {
            out.push_back({.type = for_items, .subject = stack.item.ordinal, .amount = stack.count});
        }
        for (const Sum& sum : goods.currencies) {
            out.push_back({.type = for_currencies, .subject = sum.currency.ordinal, .amount = sum.amount});
        }
    }

    void teach(const Ref& skill) {
        if (action.force || skill.ordinal == no_ordinal || state.knowledge[skill.ordinal] != 0) return;
        out.push_back({.type = EventType::learned, .subject = skill.ordinal});
    }
};

}  // namespace

Status decide_in_world(const State& state, const Action& action, std::vector<Event>& out) {
    const auto about = [&](Status (WorldDecision::*decide)()) -> Status {
        const auto ordinal = resolve(state, *info_of(action.verb).kind, action.id);
        if (!ordinal) return ordinal.error();
        WorldDecision decision{state, *state.rules, action, *ordinal, out};
        return (decision.*decide)();
    };
    switch (action.verb) {
        case Verb::go: return about(&WorldDecision::go);
        case Verb::take: return about(&WorldDecision::take);
        case Verb::drop: return about(&WorldDecision::drop);
        case Verb::give: return about(&WorldDecision::give);
        case Verb::lose: return about(&WorldDecision::lose);
        case Verb::install: return about(&WorldDecision::install);
        case Verb::uninstall: return about(&WorldDecision::uninstall);
        case Verb::begin: return about(&WorldDecision::begin);
        case Verb::cancel: return about(&WorldDecision::cancel);
        case Verb::use: return about(&WorldDecision::use);
        default: return Error{ErrorCode::invalid_input, "the action has no known verb"};
    }
}

}  // namespace waymark::detail
