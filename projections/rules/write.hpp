#pragma once

#include <string>

#include "projections/rules/rule_set.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {

/// A rules file that loads back as `rules`, with defaults left out. If `rules.chapters` is set it is a compiled one.
[[nodiscard]] std::string rules_to_toml(const RuleSet& rules);
[[nodiscard]] std::string rules_to_json(const RuleSet& rules);
[[nodiscard]] Node rules_to_node(const RuleSet& rules);

/// A hash of the chapters and all they were derived from. Names, steps, `was` and the version do not count.
[[nodiscard]] std::string logic_fingerprint(const RuleSet& rules);

}  // namespace waymark::detail
