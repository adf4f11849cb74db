#pragma once

#include <optional>
#include <vector>
#include <waymark/journey.hpp>

#include "projections/state/state.hpp"

/// What a save asks of the journey when it adopts rules. Both answers are deterministic.
namespace waymark::detail {

/// Fills `rules.chapters`, unless they are there already, and adds a goal for each that is derived. Warns of each goal
/// that the search could not settle.
void derive_chapters(RuleSet& rules, std::vector<Warning>& warnings, const SearchBudget& budget = {});

/// Fails unless a file written from these rules would mean to a save what their own file does.
[[nodiscard]] Status check_shippable(const LoadedRules& rules);

/// The text of such a file.
[[nodiscard]] Result<std::string> shippable_json(const LoadedRules& rules);

/// Nothing if the budget ran out, or the rules have no `win`.
[[nodiscard]] std::optional<bool> can_win(const State& state);

}  // namespace waymark::detail
