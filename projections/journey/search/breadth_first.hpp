#pragma once

#include "projections/journey/search/planner.hpp"

namespace waymark::detail::journey {

/// Breadth-first search over single moves, for a shortest plan. It prunes only what the relaxation proves lost.
[[nodiscard]] Verdict find_shortest_plan(const Model& model, Relaxation& relaxation, const Values& start,
                                         Budget& budget);

}  // namespace waymark::detail::journey
