#include "migrate/importers/old_world.hpp"

#include <algorithm>
#include <optional>

#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

/// Nothing if the old save does not tell.
std::optional<std::int64_t> count_at(const std::map<std::string, Inventory>& inventories, const std::string& holder,
                                     const std::string& item) {
    const auto inventory = inventories.find(holder);
    if (inventory == inventories.end()) return std::nullopt;
    const auto count = inventory->second.counts.find(item);
    if (count != inventory->second.counts.end()) return count->second;
    return inventory->second.is_complete ? std::optional<std::int64_t>(0) : std::nullopt;
}

bool can_be_made(const RuleSet& rules, Ordinal item, bool repeatedly) {
    return std::ranges::any_of(rules.recipes, [&](const RecipeRule& recipe) {
        return !(repeatedly && recipe.once) &&
               std::ranges::any_of(recipe.gives.items, [&](const Stack& stack) { return stack.item.ordinal == item; });
    });
}

}  // namespace

Status WorldSeeder::note(MapSection section, const std::string& id) {
    const State& state = game_.state();
    const Ordinal ordinal = state.names[kind_of(section)].find(id);
    if (section == MapSection::installed) return note_installed(*state.rules->item(ordinal));
    if (section == MapSection::used) {
        const RecipeRule& recipe = *state.rules->recipe(ordinal);
        game_.emit({.type = EventType::used, .subject = ordinal, .amount = recipe.once ? 1 : 0});
        game_.unlock(recipe.unlocks, no_ordinal);
        for (const Stack& stack : recipe.takes.items) used_up_[stack.item.ordinal] += stack.count;
        for (const Stack& stack : recipe.gives.items) used_up_[stack.item.ordinal] -= stack.count;
    } else if (section == MapSection::place) {
        place_ = ordinal;
    } else if (state.visited[ordinal] == 0) {
        game_.emit({.type = EventType::moved, .subject = ordinal});
    }
    return {};
}

Status WorldSeeder::note_installed(const ItemRule& item) {
    if (!item.installable) return invalid_input(in_quotes(item.self.id) + " is not installable");
    for (const Ordinal ordinal : installed_) {
        const ItemRule& other = *game_.state().rules->item(ordinal);
        if (!item.socket.empty() && other.socket == item.socket) {
            return invalid_input(in_quotes(item.self.id) + " and " + in_quotes(other.self.id) +
                                 " cannot both be installed in the slot " + in_quotes(item.socket));
        }
    }
    installed_.insert(item.self.ordinal);
    return {};
}

void WorldSeeder::finish(const std::map<std::string, Inventory>& inventories) {
    if (place_ != no_ordinal && place_ != game_.state().place)
        game_.emit({.type = EventType::moved, .subject = place_});
    if (inventories.empty() && installed_.empty() && used_up_.empty()) return;
    for (const ItemRule& item : game_.state().rules->items) seed_item(item, inventories);
}

void WorldSeeder::seed_item(const ItemRule& item, const std::map<std::string, Inventory>& inventories) {
    const State& state = game_.state();
    const Ordinal ordinal = item.self.ordinal;
    Amount in_new_game = state.carried[ordinal];
    if (installed_.contains(ordinal)) {
        set_carried(ordinal, std::max<std::int64_t>(state.carried[ordinal], 1));
        game_.emit({.type = EventType::installed, .subject = ordinal});
    }
    // What can be made over and over may have been made for the recipe that took it.
    const Amount used_up = can_be_made(*state.rules, ordinal, true) ? Amount() : std::max(used_up_[ordinal], Amount());
    const auto left_in_hand = std::max(state.carried[ordinal] - used_up, Amount()).to_integer();
    set_carried(ordinal, count_at(inventories, "", item.self.id).value_or(left_in_hand.value_or(0)));

    Amount accounted_for = used_up + state.carried[ordinal] + state.installed[ordinal];
    Amount in_untold_places;
    std::vector<Ordinal> untold;
    for (const PlaceRule& place : state.rules->places) {
        in_new_game += state.lying(place.self.ordinal, ordinal);
        if (const auto count = count_at(inventories, place.self.id, item.self.id)) {
            set_lying(place.self.ordinal, ordinal, *count);
            accounted_for += *count;
        } else if (state.lying(place.self.ordinal, ordinal) > 0) {
            untold.push_back(place.self.ordinal);
            in_untold_places += state.lying(place.self.ordinal, ordinal);
        }
    }
    if (!used_up.is_zero()) return remove_copies(item, accounted_for + in_untold_places - in_new_game, untold);
    // With every copy that the game has found elsewhere, none can still lie where it started.
    if (accounted_for < in_new_game || can_be_made(*state.rules, ordinal, false)) return;
    for (const Ordinal place : untold) set_lying(place, ordinal, 0);
}

void WorldSeeder::remove_copies(const ItemRule& item, Amount copies, std::vector<Ordinal> places) {
    if (copies <= 0) return;
    const State& state = game_.state();
    std::ranges::stable_partition(places, [&](Ordinal place) { return state.visited[place] != 0; });
    bool some_remain = false;
    for (const Ordinal place : places) {
        const Amount lying = state.lying(place, item.self.ordinal);
        const Amount taken = std::min(lying, copies);
        set_lying(place, item.self.ordinal, (lying - taken).to_integer().value_or(0));
        copies -= taken;
        some_remain = some_remain || taken < lying;
    }
    if (some_remain && places.size() > 1) {
        warnings_.push_back({"the old save does not say where the player found " + in_quotes(item.self.id) +
                             ", so it is taken from visited places first; map \"lying\" to be exact"});
    }
}

void WorldSeeder::set_carried(Ordinal item, std::int64_t count) {
    const std::int64_t more = count - game_.state().carried[item];
    if (more > 0) game_.emit({.type = EventType::produced, .subject = item, .amount = more});
    if (more < 0) game_.emit({.type = EventType::consumed, .subject = item, .amount = -more});
}

void WorldSeeder::set_lying(Ordinal place, Ordinal item, std::int64_t count) {
    const std::int64_t more = count - game_.state().lying(place, item);
    if (more != 0) game_.emit({.type = EventType::item_shifted, .subject = item, .object = place, .amount = more});
}

}  // namespace waymark::detail
