#pragma once

#include "projections/journey/model/problem.hpp"
#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {

struct Chapters {
    /// Positions in the goals, in order.
    std::vector<std::size_t> goals;
    /// The goals of which the search could not tell whether they can be avoided.
    std::vector<std::size_t> unsettled;

    [[nodiscard]] std::vector<Ref> refs(const RuleSet& rules) const;
    [[nodiscard]] std::vector<Warning> warnings(const RuleSet& rules) const;
};

/// Landmark detection by exclusion: a goal is a chapter if the game cannot be won while avoiding it. Each plan that is
/// found clears all the goals that it skips. `winning` is the result of the search for the win; a game that cannot be
/// won has only its evident chapters.
[[nodiscard]] Chapters find_chapters(const Problem& problem, const Verdict& winning, Budget& budget);

/// Searches for the win, and leaves the needless moves out of the plan.
[[nodiscard]] Verdict find_win(const Problem& problem, Solver& solver, Budget& budget);

}  // namespace waymark::detail::journey
