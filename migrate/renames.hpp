#pragma once

#include <vector>

#include "projections/rules/stored_rules.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// The new ids that `loaded` gives to things of the save. A downgrade also undoes the renames of the save's rules.
[[nodiscard]] Result<std::vector<Naming>> resolve_renames(const State& save, const LoadedRules& loaded, bool downgrade);

}  // namespace waymark::detail
