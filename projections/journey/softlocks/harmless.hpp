#pragma once

#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {

/// By move: it is proved never to turn a game that can be won into one that cannot. The proofs look at one move at a
/// time and at no states, so independent tasks add to their cost rather than multiply it.
/// `solver` is for the win, and `start` is a new game.
[[nodiscard]] Marks find_harmless(Solver& solver, const Values& start, Budget& budget);

}  // namespace waymark::detail::journey
