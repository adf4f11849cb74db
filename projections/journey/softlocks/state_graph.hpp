#pragma once

#include "projections/journey/softlocks.hpp"

namespace waymark::detail::journey {

/// Explicit-state model checking, for a model that is not monotone: explores breadth first, and reports the moves from
/// a state that leads to a win to one that leads neither to a win nor to anything unexplored.
[[nodiscard]] Softlocks softlocks_in_state_graph(Solver& solver, const Values& start, Budget& budget);

}  // namespace waymark::detail::journey
