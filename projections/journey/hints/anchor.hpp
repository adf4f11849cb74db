#pragma once

#include "projections/journey/solver.hpp"

/// Hints that know nothing of each other must still agree, or they would send the player back and forth. So each plans
/// from the same state for as long as the player only walks about and uses storage, and then fits that plan to them.
namespace waymark::detail::journey {

/// The state that stands for `start`: at the first of the places that the player can walk between. Where the
/// inventory is tight, it is at their first storage place instead, with their things put away.
[[nodiscard]] Values anchor_of(Solver& solver, const Values& start);

/// A plan that was made at the anchor, for a player at `start`. It puts away only what it must, and begins with
/// whichever of its first `candidates` tasks makes it shortest.
[[nodiscard]] Plan fit_to_start(Solver& solver, const Values& anchor, const Plan& plan, const Values& start,
                                std::size_t candidates);

}  // namespace waymark::detail::journey
