#pragma once

#include <waymark/journey.hpp>

#include "projections/journey/model/problem.hpp"

namespace waymark::detail::journey {

/// The ghost's moves, without their times, and none of them `banned`. `problem` must track the items had if
/// `options.all_items` is set.
[[nodiscard]] Result<std::vector<GhostMove>> plan_walkthrough(const Problem& problem, const GhostOptions& options,
                                                              const std::vector<MoveId>& banned,
                                                              std::vector<Warning>& warnings);

}  // namespace waymark::detail::journey
