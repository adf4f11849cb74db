#include <algorithm>

#include "projections/journey/softlocks/atlas.hpp"
#include "projections/journey/softlocks/pool_steps.hpp"

namespace waymark::detail::journey {

Cells Atlas::coarsened(Cells pool) const {
    for (const Cell cell : essentials_.dropped) pool[cell] = 0;
    pool[tier_cell] = coarse;
    return pool;
}

bool Atlas::steps(NodeId id, const Emit& emit) {
    Cells cells = cells_of(id);
    if (cells[tier_cell] == loose) return loose_steps(id, cells, emit);
    return pooled_steps(id, cells, [&](MoveId move, const Cells& before, Cells& after, bool sure) {
        if (after[tier_cell] == loose && model_.fate(after) == Fate::open) {
            after[place_cell] = roads_.reach(after).zone.front();
        }
        return emit(move, before, after, sure);
    });
}

bool Atlas::takes_vague(const Cells& cells, const Move& move) const {
    return std::ranges::any_of(move.takes, [&](const Lot& lot) { return bounds_.is_vague(cells, lot.cell); });
}

bool Atlas::deed_steps(Cells& cells, MoveId id, const Emit& emit) {
    const Move& move = model_.moves[id];
    const auto make = [&](Cells& after, bool least) {
        bounds_.make(after, move);
        if (move.verb == Verb::go || roads_.may_redraw(id)) {
            after[place_cell] = roads_.reach(after).zone.front();
        } else {
            after[place_cell] = zone_;
        }
        return emit(id, cells, after, least);
    };
    after_ = cells;
    if (!takes_vague(cells, move)) return make(after_, true);
    return bounds_.each_case(after_, move.takes, make, more_is_better_);
}

bool Atlas::loose_steps(NodeId id, Cells& cells, const Emit& emit) {
    Roads::Chart& chart = roads_.chart(cells);
    const Reach& reach = roads_.reach(chart, cells);
    if (auto pool = options_.pools ? pools_.pool_for(cells, reach.zone) : std::nullopt) {
        nodes_[id].junction = true;
        return emit(no_move, cells, *pool, true);
    }
    if (!nodes_[id].expanded && dead_ends_.seems_hopeless(cells)) return true;

    zone_ = cells[place_cell];
    const auto make_at = [&](std::int32_t place, MoveId move) {
        cells[place_cell] = place;
        return !model_.allows(cells, model_.moves[move]) || deed_steps(cells, move, emit);
    };
    for (const Hop& hop : reach.exits) {
        if (!make_at(hop.from, hop.move)) return false;
    }
    for (const std::int32_t place : reach.zone) {
        for (const MoveId move : model_.sites[place].deeds) {
            if (!make_at(place, move)) return false;
        }
    }
    for (const MoveId move : model_.anywhere) {
        // Where in the zone it is made only matters if it reads the place or changes the ways.
        bool same_everywhere = !model_.moves[move].test.reads_place();
        cells[place_cell] = zone_;
        if (same_everywhere && !model_.allows(cells, model_.moves[move])) continue;
        if (same_everywhere && roads_.may_redraw(move)) {
            after_ = cells;
            model_.make(after_, model_.moves[move]);
            same_everywhere = &roads_.chart(after_) == &chart && !takes_vague(cells, model_.moves[move]);
        }
        for (const std::int32_t place : reach.zone) {
            if (!make_at(place, move)) return false;
            if (same_everywhere) break;
        }
    }
    return true;
}

bool Atlas::pooled_steps(NodeId id, Cells& cells, const Emit& emit) {
    const bool is_coarse = cells[tier_cell] == coarse;
    if (dead_ends_.is_hopeless(cells)) return true;
    if (!is_coarse) {
        Cells essence = coarsened(cells);
        if (!nodes_[node_for(essence)].leaks) {
            nodes_[id].junction = true;
            return emit(no_move, cells, essence, true);
        }
    }
    Pools& pools = is_coarse ? coarse_pools_ : pools_;
    Cells gathered = cells;
    const Tether* tether = pools.gather(gathered, cells[place_cell]);
    if (tether == nullptr) {
        // Only a coarse pool can be without one, when it has joined more storage places than its source.
        nodes_[id].leaks = true;
        return true;
    }

    bool first = true;
    bool is_final = false;
    const bool whole = pools.each_form(gathered, *tether, [&](Cells& form) {
        is_final = first && form == cells;
        return !is_final && emit(no_move, cells, form, std::exchange(first, false));
    });
    nodes_[id].junction = !is_final;
    if (!is_final) return whole;

    PoolSteps moves(pools, relaxation_, cells, *tether, is_coarse ? &essentials_.idle : nullptr, emit);
    const bool finished = moves.run();
    nodes_[id].leaks = moves.leaks();
    return finished;
}

}  // namespace waymark::detail::journey
