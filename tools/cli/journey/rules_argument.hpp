#pragma once

#include <waymark/rules.hpp>

#include "tools/cli/command.hpp"

namespace waymark::cli {

/// The parameter RULES.
[[nodiscard]] Parameter rules_parameter();
/// Loads RULES and prints its warnings.
[[nodiscard]] Rules load_rules(const Arguments& arguments);

}  // namespace waymark::cli
