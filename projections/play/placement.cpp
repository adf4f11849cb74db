#include "projections/play/placement.hpp"

#include <algorithm>

#include "events/limits.hpp"

namespace waymark::detail {
namespace {

constexpr Ordinal hands = no_ordinal;

/// One item at one place: what the rules put there in a new game, and what this save has been given.
struct Allotment {
    Ordinal place = hands;
    std::int64_t wanted = 0;
    Pile pile{};
    Ordinal moved_to = hands;
    bool moved = false;

    [[nodiscard]] std::int64_t surplus() const { return pile.allotted - wanted; }
};

std::map<Ordinal, std::vector<Allotment>> allotments_by_item(const State& state) {
    std::map<std::pair<Ordinal, Ordinal>, Allotment> all;
    const auto want = [&](Ordinal place, const std::vector<Stack>& stacks) {
        for (const Stack& stack : stacks) all[{place, stack.item.ordinal}].wanted = stack.count;
    };
    want(hands, state.rules->world.carrying);
    for (const PlaceRule& place : state.rules->places) want(place.self.ordinal, place.items);
    for (const auto& [where, pile] : state.piles) all[where].pile = pile;

    std::map<Ordinal, std::vector<Allotment>> by_item;
    for (auto& [where, allotment] : all) {
        allotment.place = where.first;
        if (state.rules->item(where.second) != nullptr) by_item[where.second].push_back(allotment);
    }
    return by_item;
}

class ItemPlacer {
public:
    ItemPlacer(Game& game, Ordinal item) : game_(game), item_(item) {}

    /// A place that wants more than it was given draws on places that want less: that is a move. If there is none
    /// to draw on, the copies are new content for a place that never had any, and otherwise a changed starting value.
    void balance(std::vector<Allotment>& allotments, bool new_to_hands) {
        std::ranges::stable_partition(allotments, [](const Allotment& one) { return one.wanted == 0; });
        for (Allotment& target : allotments) {
            for (Allotment& source : allotments) {
                const std::int64_t count = std::min(-target.surplus(), source.surplus());
                if (count > 0) move(source, target, count);
            }
            const bool is_new = target.pile.allotted == 0 && (target.place != hands || new_to_hands);
            if (is_new && target.wanted > 0) give(target, target.wanted, target.wanted);
        }
        // Where the rules moved a pile and made it smaller too, the rest follows.
        for (Allotment& source : allotments) {
            if (!source.moved || source.wanted > 0 || source.surplus() == 0) continue;
            move(source, *std::ranges::find(allotments, source.moved_to, &Allotment::place), source.surplus());
        }
    }

private:
    void move(Allotment& source, Allotment& target, std::int64_t count) {
        const std::int64_t copies = std::min(count, source.pile.untouched);
        give(source, -copies, -count);
        give(target, copies, count);
        source.moved = true;
        source.moved_to = target.place;
    }

    void give(Allotment& to, std::int64_t copies, std::int64_t allotted) {
        const State& state = game_.state();
        copies =
            std::min(copies, limits::count - (to.place == hands ? state.carried[item_] : state.lying(to.place, item_)));
        allotted = std::min(allotted, limits::count - to.pile.allotted);
        game_.emit({.type = EventType::item_placed,
                    .subject = item_,
                    .object = to.place,
                    .amount = copies,
                    .total = allotted});
        to.pile = state.piles.at({to.place, item_});
    }

    Game& game_;
    Ordinal item_;
};

void rescue_left_items(Game& game) {
    const State& state = game.state();
    const Ordinal start = state.rules->world.start.ordinal;
    if (state.rules->place(start) == nullptr) return;
    for (const auto& [where, pile] : std::map(state.piles)) {
        const auto [place, item] = where;
        const std::int64_t left = std::min(pile.count - pile.untouched, limits::count - state.lying(start, item));
        if (left <= 0 || state.rules->place(place) != nullptr) continue;
        game.emit({.type = EventType::item_shifted, .subject = item, .object = place, .amount = -left});
        game.emit({.type = EventType::item_shifted, .subject = item, .object = start, .amount = left});
    }
}

}  // namespace

void place_items(Game& game, const State& before) {
    const bool world_is_new = before.place == no_ordinal && game.state().place != no_ordinal;
    for (auto& [item, allotments] : allotments_by_item(game.state())) {
        ItemPlacer(game, item).balance(allotments, world_is_new || item >= before.carried.size());
    }
    rescue_left_items(game);
}

}  // namespace waymark::detail
