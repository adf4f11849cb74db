#pragma once

#include "projections/state/state.hpp"

/// Conditions as a UI shows them.
namespace waymark::detail {

[[nodiscard]] Requirement progress(const State& state, const Condition& condition);
[[nodiscard]] Requirement progress(const State& state, const Trigger& trigger);
[[nodiscard]] GoalProgress progress(const State& state, const GoalRule& goal);
/// Adds to the requirements, and sets the fractions.
void add_requirements(const State& state, const Conditions& conditions, GoalProgress& progress);

/// "gold earned since ascend"
[[nodiscard]] std::string quantity_text(const Condition& quantity);
/// A condition in English, without how far along it is: "gold earned since ascend at least 5".
[[nodiscard]] std::string condition_text(const Condition& condition);
/// "earn gold at least 1000000"
[[nodiscard]] std::string trigger_text(const Trigger& trigger);

}  // namespace waymark::detail
