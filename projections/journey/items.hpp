#pragma once

#include "projections/journey/model/problem.hpp"
#include "projections/journey/search/budget.hpp"

namespace waymark::detail::journey {

/// By item: whether the player can ever have it before play ends. Nothing where the budget ran out.
/// `known` is any plan from the start, which saves searching for what it gets.
[[nodiscard]] std::vector<std::optional<bool>> find_obtainable(const Problem& problem, const Plan& known,
                                                               Budget& budget);

}  // namespace waymark::detail::journey
