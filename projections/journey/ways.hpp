#pragma once

#include <string>
#include <vector>
#include <waymark/journey.hpp>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail::journey {

/// Recipes used and items taken, in file order. Fetching what the player left in storage does not count as taking.
struct Way {
    std::vector<std::string> recipes;
    std::vector<std::string> items;
    /// False if the budget ran out before each part was proved necessary.
    bool minimal = true;
};

struct Ways {
    std::vector<Way> ways;
    bool exhaustive = true;
};

/// The minimal ways to win a new game; with `all_items`, while having every obtainable item at some time.
/// The rules must have a `win`, unless `all_items` is set.
[[nodiscard]] Ways find_ways(const RuleSet& rules, bool all_items, const SearchBudget& limits);

}  // namespace waymark::detail::journey
