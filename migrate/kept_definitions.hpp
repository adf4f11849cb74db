#pragma once

#include <vector>

#include "projections/rules/stored_rules.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// Puts into `rules` the save's own definition of each entry that `loaded` skipped, so that a mistake in a rules
/// file removes nothing. What those definitions need is kept too, with a warning; afterwards no mention dangles.
void keep_definitions(RuleSet& rules, const State& save, const LoadedRules& loaded, const std::vector<Naming>& renames,
                      std::vector<Warning>& warnings);

}  // namespace waymark::detail
