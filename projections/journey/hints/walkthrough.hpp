#pragma once

#include <waymark/journey.hpp>

#include "projections/journey/model/outset.hpp"

namespace waymark::detail::journey {

/// The ghost's moves, without their times. `outset` must track the items had if `options.all_items` is set.
[[nodiscard]] Result<std::vector<GhostMove>> plan_walkthrough(const Outset& outset, const GhostOptions& options,
                                                              std::vector<Warning>& warnings);

}  // namespace waymark::detail::journey
