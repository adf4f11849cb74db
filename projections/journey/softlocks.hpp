#pragma once

#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {

/// After `moves` the game can be won, and after `fatal` too it cannot. Both are proved.
struct Softlock {
    Plan moves;
    MoveId fatal = no_move;
};

struct Softlocks {
    /// One for each `MoveKind` that can be fatal, the shortest first.
    std::vector<Softlock> found;
    /// No other move can be.
    bool exhaustive = false;
};

/// Dead-end detection, the cheapest pass first: static proofs of harmless moves, probes around a winning plan, a case
/// split, detours, and then abstraction refinement (as in CEGAR, but refining the whole abstraction rather than by
/// counterexample). `solver` is for the win of `game`, and `winning` a plan for it from `start`, a
/// new game.
[[nodiscard]] Softlocks find_softlocks(const Model& game, Solver& solver, const Values& start, const Plan& winning,
                                       Budget& budget);

}  // namespace waymark::detail::journey
