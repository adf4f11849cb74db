#include <set>

#include "projections/goals/reopening.hpp"
#include "projections/play/preconditions.hpp"
#include "projections/play/restoration.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {

namespace {

void stop_rate(const State& state, Kind kind, Ordinal ordinal, std::vector<Event>& out) {
    if (state.rates.find(kind, ordinal) != nullptr) out.push_back(rate_setting(kind, ordinal, 0));
}

void reset_numbers(const State& state, Resets resets, std::vector<Event>& out) {
    std::set<std::pair<Kind, Ordinal>> done;
    for (const ResetRule* reset : resets) {
        for (const Ref& ref : reset->currencies) {
            const CurrencyRule* currency = state.rules->currency(ref.ordinal);
            if (currency == nullptr || !done.emplace(Kind::currency, ref.ordinal).second) continue;
            stop_rate(state, Kind::currency, ref.ordinal, out);
            out.push_back({.type = EventType::balance_set, .subject = ref.ordinal, .amount = currency->start});
        }
        for (const Ref& ref : reset->generators) {
            if (done.emplace(Kind::generator, ref.ordinal).second)
                out.push_back({.type = EventType::owned_set, .subject = ref.ordinal});
        }
    }
}

void clear_listed(const State& state, Resets resets, std::vector<Event>& out) {
    for (const Ordinal stat : listed_by(state, resets, Kind::stat)) {
        stop_rate(state, Kind::stat, stat, out);
        if (state.stats[stat]) out.push_back({.type = EventType::stat_cleared, .subject = stat});
    }
    for (const Ordinal key : listed_by(state, resets, Kind::value)) {
        if (!state.values[key].json.empty()) out.push_back({.type = EventType::value_set, .subject = key});
    }
    for (const Ordinal recipe : listed_by(state, resets, Kind::recipe)) {
        if (state.used[recipe] != 0) out.push_back({.type = EventType::used_set, .subject = recipe});
    }
}

/// The world as a new game has it, with dormant places and items as they are.
Progress new_world(const State& state) {
    const BoundRules& rules = *state.rules;
    Progress world{.place = rules.world.start.ordinal,
                   .visited = state.visited,
                   .carried = state.carried,
                   .installed = state.installed,
                   .piles = state.piles,
                   .used = state.used,
                   .working = Marks(state.working.size())};
    for (const ItemRule& item : rules.items) world.carried[item.self.ordinal] = world.installed[item.self.ordinal] = 0;
    std::erase_if(world.piles, [&](const auto& pile) { return rules.item(pile.first.second) != nullptr; });
    for (const Stack& stack : rules.world.carrying) {
        world.carried[stack.item.ordinal] = stack.count;
        world.piles[{no_ordinal, stack.item.ordinal}].allotted = stack.count;
    }
    for (const PlaceRule& place : rules.places) {
        world.visited[place.self.ordinal] = place.self.ordinal == world.place ? 1 : 0;
        for (const Stack& stack : place.items)
            world.piles[{place.self.ordinal, stack.item.ordinal}] = {stack.count, stack.count, stack.count};
    }
    return world;
}

}  // namespace

Status decide_reset(const State& state, const Action& action, std::vector<Event>& out) {
    const auto ordinal = resolve(state, Kind::reset, action.id);
    if (!ordinal) return ordinal.error();
    const std::vector<const ResetRule*> resets = state.rules->with_included(*ordinal);
    if (Status met = check_requirements(state, resets.front()->conditions, "the reset " + in_quotes(action.id)); !met)
        return met;
    out.push_back({.type = EventType::reset, .subject = *ordinal});
    reset_numbers(state, resets, out);
    for (const Event& event : reopening(state, resets)) out.push_back(event);
    clear_listed(state, resets, out);
    if (std::ranges::any_of(resets, &ResetRule::world)) restore_world(state, new_world(state), out);
    return {};
}

}  // namespace waymark::detail
