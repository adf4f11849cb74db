#pragma once

#include "projections/journey/model/problem.hpp"
#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {

struct Chapters {
    /// The ids of the written and the derived ones, in order.
    std::vector<Ref> order;
    /// The goals that the rules need for the derived ones.
    std::vector<GoalRule> derived;
    /// The goals of which the search could not tell whether they can be avoided.
    std::vector<std::size_t> unsettled;

    [[nodiscard]] std::vector<Warning> warnings(const RuleSet& rules) const;
};

/// Landmark detection by exclusion: a goal is a chapter if the game cannot be won while avoiding it. Each plan that is
/// found clears all the goals that it skips. `solver` is for the win, and `winning` its result; a game that cannot be
/// won has only its evident chapters. Unless the rules say otherwise, chapters are derived where the win is the only
/// written one.
[[nodiscard]] Chapters find_chapters(const Problem& problem, Solver& solver, const Verdict& winning, Budget& budget);

/// Searches for the win, and leaves the needless moves out of the plan.
[[nodiscard]] Verdict find_win(const Problem& problem, Solver& solver, Budget& budget);

}  // namespace waymark::detail::journey
