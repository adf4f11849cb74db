#pragma once

#include "projections/journey/search/relaxation.hpp"
#include "projections/journey/softlocks/pooled_inventory.hpp"

namespace waymark::detail::journey {

/// Emits every step that any state of one pool can take out of it.
class PooledSuccessors {
public:
    /// `idle` is given for a sliced pool, and marks the moves that are no part of it.
    PooledSuccessors(PooledInventory& inventory, Relaxation& relaxation, const Values& pool, const ReturnRegion& region,
                     const Marks* idle, const Emit& emit);

    /// False if `emit` said to stop, or the pool leaks.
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
    /// Tries every hold, from `item` on.
    bool each_hold(Values& values, std::int32_t item, const std::function<bool(Values&, bool)>& visit, bool least);

    [[nodiscard]] bool may_make(const Values& best, const Move& move) const;
    [[nodiscard]] bool stays_inside(const Move& move) const;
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
