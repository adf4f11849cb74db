#include "projections/journey/softlocks/pool_steps.hpp"

#include <algorithm>

namespace waymark::detail::journey {

using Role = Meaning::Role;

PoolSteps::PoolSteps(Pools& pools, Relaxation& relaxation, const Cells& pool, const Tether& tether, const Marks* idle,
                     const Emit& emit)
    : pools_(pools),
      relaxation_(relaxation),
      model_(pools.model()),
      bounds_(pools.bounds()),
      tethers_(pools.tethers()),
      pool_(pool),
      tether_(tether),
      hub_(model_.sites[pool[place_cell]]),
      idle_(idle),
      emit_(emit),
      best_(tethers_.best_case(pool)) {}

bool PoolSteps::run() {
    for (const Goal& goal : model_.goals) {
        if (pool_[goal.cell] == 0 && !consider(no_move, goal.as_move(), tether_.positions)) return false;
    }
    for (const auto& [id, positions] : tether_.exits) {
        if (!consider(id, model_.moves[id], positions)) return false;
    }
    for (MoveId id = 0; id < model_.moves.size(); ++id) {
        const Move& move = model_.moves[id];
        if (!move.enabled || stays_inside(move)) continue;
        if (!consider(id, move, move.from == nowhere ? tether_.positions : tether_.positions_at[move.from]))
            return false;
    }
    return true;
}

/// Whether a move leads to the same pool, unless it is among the tether's exits.
bool PoolSteps::stays_inside(const Move& move) const {
    if (move.verb == Verb::go || move.verb == Verb::uninstall) return true;
    if (move.verb == Verb::install) return tethers_.is_pass(move.subject) || !model_.teaches(pool_, move);
    if (move.verb == Verb::take || move.verb == Verb::drop) return std::ranges::binary_search(tether_.hubs, move.from);
    const auto is_plentiful = [&](const Lot& lot) {
        const Meaning& meaning = model_.meanings[lot.cell];
        return meaning.is_held() ? bounds_.is_any(pool_, hub_.piles[meaning.item])
                                 : meaning.only_rises() && pool_[lot.cell] >= meaning.ceiling;
    };
    return std::ranges::all_of(move.takes, is_plentiful) && std::ranges::all_of(move.gives, is_plentiful);
}

bool PoolSteps::may_make(const Cells& best, const Move& move) const {
    const auto is_spent = [&](Cell cell) { return model_.meanings[cell].only_rises() && best[cell] != 0; };
    const auto is_short = [&](const Lot& lot) { return best[lot.cell] < lot.count; };
    return std::ranges::none_of(move.takes, is_short) && std::ranges::none_of(move.absent, is_spent) &&
           model_.fits_in_hold(move);
}

bool PoolSteps::consider(MoveId id, const Move& move, const Positions& positions) {
    if (positions.empty() || !may_make(best_, move)) return true;
    const bool reads_place = move.test.reads_place();
    if (!reads_place && !move.test.holds(best_)) return true;

    Positions possible;
    Cells view = best_;
    Marks open_at(model_.sites.size(), 1);
    for (view[place_cell] = 0; reads_place && view[place_cell] < std::ssize(open_at); ++view[place_cell]) {
        open_at[view[place_cell]] = move.test.holds(view) ? 1 : 0;
    }
    if (std::ranges::find(open_at, 1) == open_at.end()) return true;
    std::vector<std::int8_t> suits(tether_.outfits.size(), -1);
    for (const Position position : positions) {
        if (open_at[position.place] == 0) continue;
        std::int8_t& known = suits[position.outfit];
        if (known < 0 || reads_place) {
            view[place_cell] = position.place;
            const std::int32_t load = tethers_.wear(view, tether_.outfits[position.outfit]);
            const bool fits = !model_.capacity || load + move.load <= *model_.capacity;
            known = fits && may_make(view, move) && move.test.holds(view) ? 1 : 0;
        }
        if (known == 1) possible.push_back(position);
    }
    if (possible.empty()) return true;
    if (idle_ != nullptr && id != no_move && (*idle_)[id] != 0) {
        leaks_ = !move.takes.empty();
        return !leaks_;
    }

    // The outcome is the same from every position, but for goals, which are steps of their own.
    std::vector<Lot> sources;
    for (const Lot& lot : move.takes) {
        const Meaning& meaning = model_.meanings[lot.cell];
        const Cell source = meaning.is_held() ? hub_.piles[meaning.item] : lot.cell;
        if (!meaning.is_held() || !bounds_.is_any(pool_, source)) sources.push_back({source, lot.count});
    }
    Cells cells = pool_;
    return bounds_.each_case(cells, sources, [&](Cells& after, bool least) {
        for (const Lot& lot : move.takes) {
            if (model_.meanings[lot.cell].is_held()) after[lot.cell] = lot.count;
        }
        for (const Lot& lot : sources) {
            if (model_.meanings[lot.cell].place == pool_[place_cell]) after[lot.cell] -= lot.count;
        }
        after[place_cell] = move.from;
        bounds_.make(after, move);
        return follow(id, move, possible, after, least);
    });
}

Cells PoolSteps::best_after(const Move& move) const {
    Cells after = pool_;
    bounds_.raise(after);
    for (std::size_t item = 0; item < model_.items.size(); ++item) {
        after[model_.items[item].carried] = std::exchange(after[hub_.piles[item]], 0);
    }
    for (const Lot& lot : move.takes) {
        if (model_.meanings[lot.cell].role != Role::installed) after[lot.cell] -= lot.count;
    }
    for (const Lot& lot : move.gives) {
        const bool refits = move.verb == Verb::uninstall && model_.meanings[lot.cell].is_held();
        if (!refits) after[lot.cell] = std::min(after[lot.cell] + lot.count, model_.meanings[lot.cell].ceiling);
    }
    return after;
}

bool PoolSteps::follow(MoveId id, const Move& move, const Positions& positions, Cells& after, bool least) {
    if (model_.fate(after) == Fate::failed && after[avoid_cell] == 0) {
        // The win has ended play, but what else is in the hold might meet the target in the same move.
        Cells lucky = tethers_.best_case(pool_);
        for (Cell cell = fixed_cells; cell < lucky.size(); ++cell) {
            const std::int32_t item = model_.meanings[cell].item;
            lucky[cell] = item < 0 ? after[cell] : std::min(lucky[cell] + after[cell], cell_limit / 2);
        }
        lucky[place_cell] = after[place_cell];
        model_.settle(lucky);
        lucky[avoid_cell] = 0;
        if (model_.fate(lucky) == Fate::reached && !emit_(id, pool_, lucky, false)) return false;
    }
    if (model_.fate(after) != Fate::open) return emit_for(id, move, positions, after, least);

    const Tether* next = pools_.gather(after, pool_[place_cell]);
    const Outfit change = tethers_.change(move);
    if (next == &tether_ && change == 0 && move.verb != Verb::go) return emit_for(id, move, positions, after, least);
    Positions inside;
    Positions outside;
    for (const Position position : positions) {
        const std::int32_t place = move.verb == Verb::go ? move.subject : position.place;
        const bool stays = next != nullptr && next->contains(place, tether_.outfits[position.outfit] + change);
        (stays ? inside : outside).push_back(position);
    }
    if (!inside.empty() && !emit_for(id, move, inside, after, least)) return false;
    return outside.empty() || escape(id, move, outside);
}

bool PoolSteps::emit_for(MoveId id, const Move& move, const Positions& positions, Cells& after, bool least) {
    constexpr std::size_t most_attempts = 64;
    for (std::size_t index = 0; index < std::min(positions.size(), most_attempts); ++index) {
        if (const auto before = pools_.prepare(pool_, tether_, positions[index], move)) {
            return emit_(id, *before, after, least);
        }
    }
    return emit_(id, pools_.at(pool_, tether_, positions.front()), after, false);
}

bool PoolSteps::escape(MoveId id, const Move& move, const Positions& positions) {
    Cells after = best_after(move);
    Marks tried(model_.sites.size());
    const bool hopeful = std::ranges::any_of(positions, [&](Position position) {
        after[place_cell] = move.verb == Verb::go ? move.subject : position.place;
        return std::exchange(tried[after[place_cell]], 1) == 0 && relaxation_.hopeful(after);
    });
    if (!hopeful) {
        after[avoid_cell] = 1;
        return emit_for(id, move, positions, after, true);
    }
    leaks_ = idle_ != nullptr;
    if (leaks_) return false;
    return std::ranges::all_of(positions, [&](Position position) {
        const auto make = [&](Cells& before, bool least) {
            // No real state has a goal due, and the pool with that goal completed has steps of its own.
            if (!model_.allows(before, move) || (id != no_move && !model_.is_settled(before))) {
                return emit_(no_move, before, after = pool_, false);
            }
            const bool sure = least && pools_.can_bring(before, tether_, position);
            const auto finish = [&](Cells& outcome, bool poorest) {
                bounds_.make(outcome, move);
                return emit_(id, before, outcome, sure && poorest);
            };
            return bounds_.each_case(after = before, move.takes, finish);
        };
        Cells cells = pools_.at(pool_, tether_, position);
        return each_hold(cells, 0, make, true);
    });
}

bool PoolSteps::each_hold(Cells& cells, std::int32_t item, const std::function<bool(Cells&, bool)>& visit, bool least) {
    while (item < std::ssize(model_.items) && (tethers_.is_pass(item) || pool_[hub_.piles[item]] == 0)) ++item;
    if (item == std::ssize(model_.items)) return visit(cells, least);

    const ItemCells& own = model_.items[item];
    const Cell pile = hub_.piles[item];
    const std::int32_t total = pool_[pile];
    const std::int32_t load = cells[load_cell];
    const bool vague = bounds_.is_vague(pool_, pile);
    const bool any = bounds_.is_any(pool_, pile);
    const auto is_taken = [&](Cell cell) { return cells[cell] != 0; };
    const bool fits = best_[own.installed] != 0 && std::ranges::none_of(model_.moves[own.install].absent, is_taken);
    const std::int32_t room = model_.capacity ? *model_.capacity - load : bounds_.of(own.carried);
    bool goes_on = true;
    for (std::int32_t installed = 0; installed <= (fits ? 1 : 0); ++installed) {
        for (std::int32_t carried = 0; carried <= (vague ? room : std::min(room, total - installed)) && goes_on;
             ++carried) {
            cells[own.installed] = installed;
            cells[own.carried] = carried;
            cells[load_cell] = model_.capacity ? load + carried : 0;
            const std::int32_t rest = any ? total : total - carried - installed;
            for (cells[pile] = std::max(rest, 0); cells[pile] <= (vague ? total : rest) && goes_on; ++cells[pile]) {
                goes_on = each_hold(cells, item + 1, visit, least && cells[pile] == rest);
            }
        }
    }
    cells[own.installed] = cells[own.carried] = 0;
    cells[pile] = total;
    cells[load_cell] = load;
    return goes_on;
}

}  // namespace waymark::detail::journey
