#pragma once

#include <waymark/journey.hpp>

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// The steps of a move's skill with their arguments filled in, for a player at `values` who is about to make it.
[[nodiscard]] std::vector<SkillStep> skill_steps(const Model& game, const State& state, PlanStep step,
                                                 const Values& values);

/// The one step that stands for a move without any, or for an `action` that prepares it.
[[nodiscard]] SkillStep whole_step(const Model& game, PlanStep step, const Values& values, const Action& action);

[[nodiscard]] std::vector<std::string> texts_of(const std::vector<SkillStep>& steps);

}  // namespace waymark::detail::journey
