#pragma once

#include <string>

#include "projections/state/state.hpp"

namespace waymark::replay {

/// What a migration changed in the rules: "renamed currency gold to coins; added goal rich". Empty if nothing.
[[nodiscard]] std::string rule_changes_text(const detail::Catalog& before, const detail::Catalog& after);

}  // namespace waymark::replay
