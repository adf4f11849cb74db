#pragma once

#include "projections/state/bound_rules.hpp"

namespace waymark::detail {

/// Whether the two describe the same game, whatever its version, chapters and texts for players.
[[nodiscard]] bool play_alike(RuleSet left, RuleSet right);

/// Whether any history completes the same goals and has the same counts under both, which are bound to one save.
[[nodiscard]] bool judge_alike(const BoundRules& left, const BoundRules& right);

/// Whether the two, which are bound to one save, are completed by the same play.
[[nodiscard]] bool asks_alike(const GoalRule& left, const GoalRule& right);

}  // namespace waymark::detail
