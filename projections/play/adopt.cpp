#include "projections/play/adopt.hpp"

#include <algorithm>
#include <set>

#include "projections/play/placement.hpp"
#include "projections/rules/chapters.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail {
namespace {

void name_new_things(RuleSet& rules, Names names, std::vector<Naming>& namings) {
    for (const Naming& rename : namings) names[rename.kind].assign(rename.ordinal, rename.id);
    visit_all_refs(rules, [&](Kind kind, Ref& ref) {
        if (names[kind].find(ref.id) != no_ordinal) return;
        namings.push_back({kind, names[kind].size(), ref.id});
        names[kind].assign(names[kind].size(), ref.id);
    });
}

void start_new_content(Game& game, const State& before) {
    for (const CurrencyRule& currency : game.state().rules->currencies) {
        if (currency.self.ordinal < before.currencies.size()) continue;
        game.emit({.type = EventType::currency_started, .subject = currency.self.ordinal, .amount = currency.start});
    }
    for (const GeneratorRule& generator : game.state().rules->generators) {
        const Ordinal ordinal = generator.self.ordinal;
        if (ordinal < before.generators.size()) continue;
        if (generator.starts_unlocked) game.emit({.type = EventType::unlocked_set, .subject = ordinal, .amount = 1});
        if (generator.starts_available) game.emit({.type = EventType::available_set, .subject = ordinal, .amount = 1});
    }
}

/// Moves a player who is nowhere to the start, and gives up recipes that cannot be finished where the player is.
void settle_player(Game& game) {
    const State& state = game.state();
    const Ordinal start = state.rules->world.start.ordinal;
    const bool displaced = state.rules->place(state.place) == nullptr && state.rules->place(start) != nullptr;
    for (Ordinal ordinal = 0; ordinal < state.working.size(); ++ordinal) {
        const RecipeRule* recipe = state.rules->recipe(ordinal);
        const bool elsewhere =
            recipe != nullptr && !recipe->at.empty() && std::ranges::count(recipe->at, state.place, &Ref::ordinal) == 0;
        if (state.working[ordinal] != 0 && (displaced || elsewhere)) {
            game.emit({.type = EventType::cancelled, .subject = ordinal});
        }
    }
    if (displaced) game.emit({.type = EventType::moved, .subject = start});
}

/// Hands back what is no longer installable, or now shares a socket. An item that was in use beats one that was
/// dormant.
void settle_installed(Game& game, const State& before) {
    std::set<std::string_view> sockets;
    for (const bool was_active : {true, false}) {
        for (const ItemRule& item : game.state().rules->items) {
            const Ordinal ordinal = item.self.ordinal;
            if (game.state().installed[ordinal] == 0 || before.is_active(Kind::item, ordinal) != was_active) continue;
            const bool fits = item.installable && (item.socket.empty() || sockets.insert(item.socket).second);
            if (!fits) game.emit({.type = EventType::uninstalled, .subject = ordinal});
        }
    }
}

}  // namespace

void adopt(Game& game, RuleSet rules, std::vector<Naming> renames) {
    const State before = game.state();
    if (!rules.chapters) rules.chapters = evident_chapters(rules);
    name_new_things(rules, before.names, renames);
    game.emit({.type = EventType::rules_adopted, .data = game.text(encode_adoption(rules, std::move(renames)))});
    start_new_content(game, before);
    settle_player(game);
    place_items(game, before);
    settle_installed(game, before);
}

}  // namespace waymark::detail
