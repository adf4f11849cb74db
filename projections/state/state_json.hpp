#pragma once

#include <string>
#include <vector>

#include "projections/state/state.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {

/// What `waymark state --json` prints.
[[nodiscard]] Node state_to_node(const State& state);

/// 32 hex digits. It depends on neither ordinals nor the road to this state, and is the same in every release.
[[nodiscard]] std::string digest(const State& state);

[[nodiscard]] std::vector<Chapter> chapters_of(const State& state);

}  // namespace waymark::detail
