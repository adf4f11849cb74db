#pragma once

#include <span>
#include <string>

#include "projections/journey/model/problem.hpp"

namespace waymark::detail::journey {

/// What stands between the player and a condition that their plan meets later: its causal links that are still open.
/// Of alternatives, it has only those that the plan takes.
struct Obstacle {
    /// "kind:id" of what is lacking, or in the way.
    std::vector<std::string> needs;
    /// The names of the items that it takes, whether or not the player has them yet.
    std::vector<std::string> items;
    /// Phrases for the rest: "open the gate", "get rid of Nugget".
    std::vector<std::string> deeds;

    [[nodiscard]] bool empty() const { return items.empty() && deeds.empty(); }
};

/// `predicate` holds once `steps` have been made from `now`.
[[nodiscard]] Obstacle find_obstacle(const Problem& problem, const Values& now, std::span<const PlanStep> steps,
                                     const Predicate& predicate);

}  // namespace waymark::detail::journey
