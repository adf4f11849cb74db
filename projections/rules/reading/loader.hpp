#pragma once

#include <string_view>

#include "projections/rules/rule_set.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {

/// The rules in a parsed file.
[[nodiscard]] LoadedRules load_rules(const Node& document, std::string_view file);

}  // namespace waymark::detail
