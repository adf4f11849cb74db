#pragma once

#include <vector>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail {

/// Takes shared things out of what resets list and recipes lock, with a warning for each that lacks only its file. A
/// prefix stays, and passes over the shared things that it matches.
[[nodiscard]] std::vector<Warning> spare_shared_things(RuleSet& rules);

}  // namespace waymark::detail
