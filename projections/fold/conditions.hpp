#pragma once

#include <optional>

#include "projections/fold/state.hpp"

namespace waymark::detail {

/// The number that a condition compares. Nothing for a value that is absent or no number.
[[nodiscard]] std::optional<Amount> level(const State& state, Measure measure, Slot slot);

[[nodiscard]] bool holds(const State& state, const Condition& condition);
[[nodiscard]] bool holds(const State& state, const Conditions& conditions);

[[nodiscard]] Requirement progress(const State& state, const Condition& condition);
[[nodiscard]] GoalProgress progress(const State& state, const GoalRule& goal);

}  // namespace waymark::detail
