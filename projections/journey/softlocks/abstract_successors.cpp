#include <algorithm>

#include "projections/journey/softlocks/abstract_graph.hpp"
#include "projections/journey/softlocks/pooled_successors.hpp"

namespace waymark::detail::journey {

Values AbstractGraph::slice_of(Values pool) const {
    for (const Variable var : slice_.dropped) pool[var] = 0;
    pool[tier_var] = sliced;
    return pool;
}

/// The abstract transition relation. A node is concrete, pooled or sliced: see `tier_var`.
bool AbstractGraph::steps(NodeId id, const Emit& emit) {
    Values values = values_of(id);
    if (values[tier_var] == concrete) return concrete_steps(id, values, emit);
    return pooled_steps(id, values, [&](MoveId move, const Values& before, Values& after, bool must) {
        if (after[tier_var] == concrete && model_.outcome(after) == Outcome::open) {
            after[place_var] = travel_.reach(after).component.front();
        }
        return emit(move, before, after, must);
    });
}

bool AbstractGraph::takes_saturated(const Values& values, const Move& move) const {
    return std::ranges::any_of(move.takes,
                               [&](const Delta& delta) { return counters_.is_saturated(values, delta.var); });
}

bool AbstractGraph::local_steps(Values& values, MoveId id, const Emit& emit) {
    const Move& move = model_.moves[id];
    const auto make = [&](Values& after, bool least) {
        counters_.make(after, move);
        if (move.verb == Verb::go || travel_.may_change_network(id)) {
            after[place_var] = travel_.reach(after).component.front();
        } else {
            after[place_var] = component_;
        }
        return emit(id, values, after, least);
    };
    after_ = values;
    if (!takes_saturated(values, move)) return make(after_, true);
    return counters_.each_case(after_, move.takes, make, more_is_better_);
}

bool AbstractGraph::concrete_steps(NodeId id, Values& values, const Emit& emit) {
    TravelCache::Network& network = travel_.network(values);
    const Reach& reach = travel_.reach(network, values);
    if (auto pool = options_.pools ? inventory_.pool_for(values, reach.component) : std::nullopt) {
        nodes_[id].junction = true;
        return emit(no_move, values, *pool, true);
    }
    if (!nodes_[id].expanded && dead_ends_.seems_dead_end(values)) return true;

    component_ = values[place_var];
    const auto make_at = [&](std::int32_t place, MoveId move) {
        values[place_var] = place;
        if (!model_.moves[move].is_supplied(values)) return true;
        return !model_.allows(values, model_.moves[move]) || local_steps(values, move, emit);
    };
    for (const Hop& hop : reach.exits) {
        if (!make_at(hop.from, hop.move)) return false;
    }
    for (const std::int32_t place : reach.component) {
        for (const MoveId move : model_.sites[place].local_moves) {
            if (!make_at(place, move)) return false;
        }
    }
    for (const MoveId move : model_.anywhere) {
        if (!model_.moves[move].is_supplied(values)) continue;
        // Where in the component it is made only matters if it reads the place or opens or shuts a route.
        bool same_everywhere = !model_.moves[move].predicate.reads_place();
        values[place_var] = component_;
        if (same_everywhere && !model_.allows(values, model_.moves[move])) continue;
        if (same_everywhere && travel_.may_change_network(move)) {
            after_ = values;
            model_.make(after_, model_.moves[move]);
            same_everywhere = &travel_.network(after_) == &network && !takes_saturated(values, model_.moves[move]);
        }
        for (const std::int32_t place : reach.component) {
            if (!make_at(place, move)) return false;
            if (same_everywhere) break;
        }
    }
    return true;
}

bool AbstractGraph::pooled_steps(NodeId id, Values& values, const Emit& emit) {
    const bool is_sliced = values[tier_var] == sliced;
    if (dead_ends_.is_dead_end(values)) return true;
    if (!is_sliced) {
        Values slice = slice_of(values);
        if (!nodes_[node_for(slice)].inexact) {
            nodes_[id].junction = true;
            return emit(no_move, values, slice, true);
        }
    }
    PooledInventory& inventory = is_sliced ? sliced_inventory_ : inventory_;
    Values gathered = values;
    const ReturnRegion* region = inventory.gather(gathered, values[place_var]);
    if (region == nullptr) {
        // Only a sliced pool can lack a return region, when it has joined more storage places than its source.
        nodes_[id].inexact = true;
        return true;
    }

    bool first = true;
    bool is_final = false;
    const bool whole = inventory.each_form(gathered, *region, [&](Values& form) {
        is_final = first && form == values;
        return !is_final && emit(no_move, values, form, std::exchange(first, false));
    });
    nodes_[id].junction = !is_final;
    if (!is_final) return whole;

    PooledSuccessors moves(inventory, relaxation_, values, *region, is_sliced ? &slice_.idle : nullptr, emit);
    const bool finished = moves.run();
    nodes_[id].inexact = moves.inexact();
    return finished;
}

}  // namespace waymark::detail::journey
