#pragma once

#include "projections/journey/model/problem.hpp"
#include "projections/journey/search/budget.hpp"

namespace waymark::detail::journey {

/// One reachability query an item: whether the player can have it before play ends. Nothing where the budget ran out.
/// Queries first start from states along `known`, any plan from the start.
[[nodiscard]] std::vector<std::optional<bool>> find_obtainable(const Problem& problem, const Plan& known,
                                                               Budget& budget);

}  // namespace waymark::detail::journey
