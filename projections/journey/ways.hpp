#pragma once

#include <waymark/overview.hpp>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail::journey {

/// The minimal ways to win a new game; with `all_items`, while having every obtainable item at some time.
/// The rules must have a `win`, unless `all_items` is set.
[[nodiscard]] Ways find_ways(const RuleSet& rules, bool all_items, const SearchBudget& limits);

}  // namespace waymark::detail::journey
