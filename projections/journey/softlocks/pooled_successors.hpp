#pragma once

#include "projections/journey/search/relaxation.hpp"
#include "projections/journey/softlocks/pooled_inventory.hpp"

namespace waymark::detail::journey {

/// The successors of a pooled state: a may edge if a move is possible in the best case, and a must edge if a witness
/// state is found. A move that leaves the return region is expanded for every inventory.
class PooledSuccessors {
public:
    /// `idle` is given for a sliced pool, and marks the moves that are no part of it.
    PooledSuccessors(PooledInventory& inventory, Relaxation& relaxation, const Values& pool, const ReturnRegion& region,
                     const Marks* idle, const Emit& emit);

    /// False if `emit` said to stop, or the result is `inexact`.
    bool run();
    /// A sliced pool has a step whose outcome may depend on what it left out.
    [[nodiscard]] bool inexact() const { return inexact_; }

private:
    using Positions = std::vector<Position>;

    /// A goal that completes is taken as a move without an id, which gives its variables.
    bool consider(MoveId id, const Move& move, const Positions& positions);
    bool follow(MoveId id, const Move& move, const Positions& positions, Values& after, bool least);
    bool escape(MoveId id, const Move& move, const Positions& positions);
    bool emit_for(MoveId id, const Move& move, const Positions& positions, Values& after, bool least);
    /// Tries every inventory, from `item` on.
    bool each_inventory(Values& values, std::int32_t item, const std::function<bool(Values&, bool)>& visit, bool least);

    [[nodiscard]] bool may_make(const Values& best, const Move& move) const;
    [[nodiscard]] bool stays_inside(const Move& move) const;
    /// Whether what else is in the inventory may decide what follows a move. `before` has only what it takes.
    [[nodiscard]] bool depends_on_inventory(const Values& before, const Move& move) const;
    [[nodiscard]] bool is_dead_end(const Values& best) const;
    /// The state after a move, with everything in its favour.
    [[nodiscard]] Values best_after(const Move& move) const;

    PooledInventory& inventory_;
    Relaxation& relaxation_;
    const Model& model_;
    const CounterAbstraction& counters_;
    const ReturnRegions& regions_;
    const Values& pool_;
    const ReturnRegion& region_;
    const Site& hub_;
    const Marks* idle_;
    const Emit& emit_;
    const Values best_;
    bool inexact_ = false;
};

}  // namespace waymark::detail::journey
