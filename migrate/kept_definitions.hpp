#pragma once

#include <vector>

#include "projections/fold/state.hpp"
#include "projections/rules/stored_rules.hpp"

namespace waymark::detail {

/// Puts the save's own definition in the place of each entry that was skipped, so that a mistake in a rules file
/// removes nothing.
void keep_definitions(RuleSet& rules, const State& save, const std::vector<SkippedEntry>& all_skipped,
                      const std::vector<Naming>& renames);

}  // namespace waymark::detail
