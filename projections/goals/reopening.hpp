#pragma once

#include <span>
#include <vector>

#include "projections/state/state.hpp"

namespace waymark::detail {

/// The events that open whichever of `goals` are completed, and lock what they unlocked unless a goal that stays
/// completed unlocks it too. `rules` say what each goal unlocks.
[[nodiscard]] std::vector<Event> reopening(const Progress& state, const BoundRules& rules, std::span<const Ref> goals);

}  // namespace waymark::detail
