#pragma once

#include <vector>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail {

/// The chapters as far as they can be had without a search: goals marked so, and unless marked otherwise the win
/// and the goals that it names, directly or not. Complete for rules without a `win`.
/// A goal comes after those it names and those that unlock what it names; otherwise file order holds.
[[nodiscard]] std::vector<Ref> evident_chapters(const RuleSet& rules);

/// Takes out the goals that the journey derived, but for any that a written entry has come to name, and forgets the
/// chapters if there were some.
void drop_derived_goals(RuleSet& rules);

}  // namespace waymark::detail
