#pragma once

#include "projections/journey/search/relaxation.hpp"
#include "projections/journey/softlocks/pools.hpp"

namespace waymark::detail::journey {

/// Emits every step that any state of one pool can take out of it.
class PoolSteps {
public:
    /// `idle` is given for a coarse pool, and marks the moves that are no part of it.
    PoolSteps(Pools& pools, Relaxation& relaxation, const Cells& pool, const Tether& tether, const Marks* idle,
              const Emit& emit);

    /// False if `emit` said to stop, or the pool leaks.
    bool run();
    /// A coarse pool has a step whose outcome may depend on what it left out.
    [[nodiscard]] bool leaks() const { return leaks_; }

private:
    using Positions = std::vector<Position>;

    /// A goal that completes is taken as a move without an id, which gives its cells.
    bool consider(MoveId id, const Move& move, const Positions& positions);
    bool follow(MoveId id, const Move& move, const Positions& positions, Cells& after, bool least);
    bool escape(MoveId id, const Move& move, const Positions& positions);
    bool emit_for(MoveId id, const Move& move, const Positions& positions, Cells& after, bool least);
    /// Tries every hold, from `item` on.
    bool each_hold(Cells& cells, std::int32_t item, const std::function<bool(Cells&, bool)>& visit, bool least);

    [[nodiscard]] bool may_make(const Cells& best, const Move& move) const;
    [[nodiscard]] bool stays_inside(const Move& move) const;
    /// The state after a move, with everything in its favour.
    [[nodiscard]] Cells best_after(const Move& move) const;

    Pools& pools_;
    Relaxation& relaxation_;
    const Model& model_;
    const Bounds& bounds_;
    const Tethers& tethers_;
    const Cells& pool_;
    const Tether& tether_;
    const Site& hub_;
    const Marks* idle_;
    const Emit& emit_;
    const Cells best_;
    bool leaks_ = false;
};

}  // namespace waymark::detail::journey
