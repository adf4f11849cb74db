#pragma once

#include <optional>

#include "projections/state/state.hpp"

namespace waymark::detail {

/// The number that a condition compares. Nothing for a value that is absent or no number.
[[nodiscard]] std::optional<Amount> level(const Progress& state, Measure measure, Ordinal ordinal);

[[nodiscard]] bool holds(const Progress& state, const Condition& condition);
[[nodiscard]] bool holds(const Progress& state, const Conditions& conditions);

[[nodiscard]] Requirement progress(const Progress& state, const Condition& condition);
[[nodiscard]] GoalProgress progress(const Progress& state, const GoalRule& goal);

}  // namespace waymark::detail
