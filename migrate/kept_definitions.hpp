#pragma once

#include <vector>

#include "projections/fold/state.hpp"
#include "projections/rules/stored_rules.hpp"

namespace waymark::detail {

/// The valid rules of `loaded`, with the save's own definition in the place of each entry that was skipped, so that
/// a mistake in a rules file removes nothing.
[[nodiscard]] RuleSet with_kept_definitions(const State& save, const LoadedRules& loaded,
                                            const std::vector<Naming>& renames);

}  // namespace waymark::detail
