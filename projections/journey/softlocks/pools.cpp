#include "projections/journey/softlocks/pools.hpp"

#include <algorithm>

namespace waymark::detail::journey {

using Role = Meaning::Role;

std::vector<std::int32_t> Pools::hubs_with(const Cells& cells, std::int32_t hub) {
    if (std::ranges::count_if(model_.sites, &Site::storage) == 1) return {hub};
    // Storage places count as one if the player can go between them with nothing that could be lost.
    Cells bare = cells;
    for (Cell cell = 0; cell < bare.size(); ++cell) {
        if (!model_.meanings[cell].only_rises()) bare[cell] = 0;
    }
    bare[place_cell] = hub;
    std::vector<std::int32_t> hubs = roads_.reach(bare).zone;
    std::erase_if(hubs, [&](std::int32_t place) { return !model_.sites[place].storage; });
    return hubs;
}

const Tether* Pools::gather(Cells& cells, std::int32_t hub) {
    const std::vector<std::int32_t> hubs = hubs_with(cells, hub);
    for (std::size_t index = 0; index < model_.items.size(); ++index) {
        const ItemCells& item = model_.items[index];
        std::int64_t total = std::exchange(cells[item.carried], 0);
        total += std::exchange(cells[item.installed], 0);
        bool any = false;
        for (const std::int32_t place : hubs) {
            const Cell pile = model_.sites[place].piles[index];
            any |= bounds_.is_any(cells, pile);
            total += std::exchange(cells[pile], 0);
        }
        const Cell pile = model_.sites[hubs.front()].piles[index];
        cells[pile] = static_cast<std::int32_t>(std::min<std::int64_t>(total, std::min(bounds_.of(pile), cell_limit)));
        if (any) bounds_.set_any(cells, pile);
    }
    cells[load_cell] = 0;
    cells[place_cell] = hubs.front();
    cells[tier_cell] = std::max(cells[tier_cell], pooled);
    return tethers_.of(cells, hubs);
}

std::optional<Cells> Pools::pool_for(const Cells& cells, const std::vector<std::int32_t>& zone) {
    if (!tethers_.usable() || cells[load_cell] > model_.capacity.value_or(0)) return std::nullopt;
    for (const ItemCells& item : model_.items) {
        if (cells[item.installed] == 0) continue;
        if (item.install == no_move || !model_.moves[item.install].test.holds(cells)) return std::nullopt;
        const auto is_installed = [&](Cell cell) { return cells[cell] != 0; };
        if (std::ranges::count_if(model_.moves[item.install].absent, is_installed) > 1) return std::nullopt;
    }
    for (std::int32_t hub = 0; hub < std::ssize(model_.sites); ++hub) {
        if (!model_.sites[hub].storage) continue;
        Cells pool = cells;
        const Tether* tether = gather(pool, hub);
        if (tether == nullptr) continue;
        const std::int32_t place = std::ranges::binary_search(zone, hub) ? hub : cells[place_cell];
        if (tether->contains(place, tethers_.outfit_of(cells))) return pool;
    }
    return std::nullopt;
}

Cells Pools::at(const Cells& pool, const Tether& tether, Position position) const {
    Cells cells = pool;
    const std::int32_t load = tethers_.wear(cells, tether.outfits[position.outfit]);
    const Site& hub = model_.sites[pool[place_cell]];
    for (std::size_t item = 0; item < model_.items.size(); ++item) {
        cells[hub.piles[item]] -= cells[model_.items[item].carried] + cells[model_.items[item].installed];
    }
    cells[load_cell] = model_.capacity ? load : 0;
    cells[place_cell] = position.place;
    cells[tier_cell] = loose;
    return cells;
}

bool Pools::fetch(Cells& cells, std::int32_t hub, std::int32_t item, std::int32_t count) const {
    if (count <= 0) return true;
    const Cell pile = model_.sites[hub].piles[item];
    if (tethers_.is_pass(item)) return false;
    if (!bounds_.is_any(cells, pile)) {
        if (cells[pile] < count) return false;
        cells[pile] -= count;
    }
    cells[model_.items[item].carried] += count;
    if (model_.capacity) cells[load_cell] += count;
    return true;
}

bool Pools::equip(Cells& cells, std::int32_t hub, const Test& test) const {
    if (test.holds(cells)) return true;
    if (test.form == Test::Form::all) {
        return std::ranges::all_of(test.parts, [&](const Test& part) { return equip(cells, hub, part); });
    }
    for (const Test& part : test.parts) {
        Cells attempt = cells;
        if (!equip(attempt, hub, part)) continue;
        cells = std::move(attempt);
        return true;
    }
    const Meaning& meaning = model_.meanings[test.cell];
    if (meaning.role == Role::carried) {
        return fetch(cells, hub, meaning.item, test.number - cells[test.cell] - cells[test.other]);
    }
    if (meaning.role != Role::installed || model_.items[meaning.item].install == no_move) return false;
    const Move& install = model_.moves[model_.items[meaning.item].install];
    if (!fetch(cells, hub, meaning.item, 1) || !model_.allows(cells, install)) return false;
    --cells[install.takes.front().cell];
    cells[test.cell] = 1;
    cells[load_cell] += install.load;
    return true;
}

bool Pools::can_bring(const Cells& cells, const Tether& tether, Position position) const {
    const std::int32_t peak = tether.peaks[tether.index(position)];
    if (peak == Tether::doubtful) return false;
    if (tethers_.needs_kit(position.place) && !model_.sites[position.place].entry.holds(cells)) return false;
    std::int64_t load = peak;
    for (std::int32_t item = 0; item < std::ssize(model_.items); ++item) {
        if (!tethers_.is_pass(item)) load += cells[model_.items[item].carried];
    }
    return !model_.capacity || load <= *model_.capacity;
}

std::optional<Cells> Pools::prepare(const Cells& pool, const Tether& tether, Position position,
                                    const Move& move) const {
    if (tether.peaks[tether.index(position)] == Tether::doubtful) return std::nullopt;
    const std::int32_t hub = pool[place_cell];
    Cells cells = at(pool, tether, position);
    for (const Lot& lot : move.takes) {
        const Meaning& meaning = model_.meanings[lot.cell];
        if (meaning.role == Role::carried && !fetch(cells, hub, meaning.item, lot.count - cells[lot.cell])) {
            return std::nullopt;
        }
    }
    if (tethers_.needs_kit(position.place)) equip(cells, hub, model_.sites[position.place].entry);
    equip(cells, hub, move.test);
    if (!model_.allows(cells, move) || !can_bring(cells, tether, position)) return std::nullopt;
    return cells;
}

bool Pools::can_repeat(const Cells& pool, const Tether& tether, const Move& move) const {
    const Site& hub = model_.sites[pool[place_cell]];
    const auto is_plentiful = [&](const Lot& lot) {
        const std::int32_t item = model_.meanings[lot.cell].item;
        return item >= 0 && bounds_.is_any(pool, hub.piles[item]);
    };
    const auto is_news = [&](const Lot& lot) { return model_.meanings[lot.cell].is_held() && !is_plentiful(lot); };
    if (!move.is_repeatable_recipe() || tethers_.change(move) != 0) return false;
    if (!std::ranges::all_of(move.takes, is_plentiful) || std::ranges::none_of(move.gives, is_news)) return false;
    const auto works_at = [&](Position position) { return prepare(pool, tether, position, move).has_value(); };
    Cells best = tethers_.best_case(pool);
    if (!move.test.reads_place() && !move.test.holds(best)) return false;
    return std::ranges::any_of(move.from == nowhere ? tether.positions : tether.positions_at[move.from], works_at);
}

bool Pools::each_form(const Cells& pool, const Tether& tether, const std::function<bool(Cells&)>& visit) {
    const Site& hub = model_.sites[pool[place_cell]];
    Cells form = pool;
    for (const Cell pile : hub.piles) {
        if (bounds_.is_any(form, pile)) form[pile] = 0;
    }
    for (bool grew = true; grew;) {
        grew = false;
        for (const Move& move : model_.moves) {
            if (move.verb != Verb::use || !can_repeat(form, tether, move)) continue;
            for (const Lot& lot : move.gives) {
                if (model_.meanings[lot.cell].is_held())
                    bounds_.set_any(form, hub.piles[model_.meanings[lot.cell].item]);
            }
            grew = true;
        }
    }
    // Where more can no longer be made, each count that may be left is a state of its own.
    std::vector<Cell> dried_up;
    for (const Cell pile : hub.piles) {
        if (bounds_.is_any(pool, pile) && !bounds_.is_any(form, pile)) dried_up.push_back(pile);
    }
    for (;;) {
        Cells one = form;
        if (!visit(one)) return false;
        auto pile = dried_up.begin();
        for (; pile != dried_up.end() && bounds_.is_vague(form, *pile); ++pile) form[*pile] = 0;
        if (pile == dried_up.end()) return true;
        ++form[*pile];
    }
}

}  // namespace waymark::detail::journey
