#pragma once

#include "projections/journey/model/outset.hpp"
#include "projections/journey/search/effort.hpp"

namespace waymark::detail::journey {

/// By item: whether the player can ever have it before play ends. Nothing where the budget ran out.
/// `known` is any plan from the outset, which saves searching for what it gets.
[[nodiscard]] std::vector<std::optional<bool>> find_obtainable(const Outset& outset, const Plan& known, Effort& effort);

}  // namespace waymark::detail::journey
