#pragma once

#include "projections/journey/search/planner.hpp"

/// Searches for a model that is not monotone. They make one move at a time and reduce nothing.
namespace waymark::detail::journey {

/// Breadth-first search for a shortest plan while that is cheap, then greedy best-first search. Both prune only what
/// the relaxation proves lost.
[[nodiscard]] Verdict search_states(const Model& model, Relaxation& relaxation, const Values& start, Budget& budget);

/// Action elimination: leaves out each move in turn, with all that then cannot be made, if the rest still works.
[[nodiscard]] Plan eliminate_moves(const Model& model, const Values& start, Plan plan, const Budget& budget);

}  // namespace waymark::detail::journey
