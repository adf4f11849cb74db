#pragma once

#include "projections/journey/story/milestones.hpp"

namespace waymark::detail::journey {

/// The goal that a milestone of a winning plan completes. Its id is made from the id of its first thing, as in
/// "get/glass", so it outlasts other changes to the rules. Its name is English: "Get glass for the shield".
[[nodiscard]] GoalRule derived_goal(const Problem& problem, const Plan& winning, const Milestone& milestone);

}  // namespace waymark::detail::journey
