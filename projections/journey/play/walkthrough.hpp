#pragma once

#include "projections/journey/outset.hpp"

#include <waymark/journey.hpp>

namespace waymark::detail::journey {

/// The ghost's moves, without their times. `outset` must track the items had if `options.all_items` is set.
[[nodiscard]] Result<std::vector<GhostMove>> plan_walkthrough(const Outset& outset, const GhostOptions& options,
                                                              std::vector<Warning>& warnings);

}  // namespace waymark::detail::journey
