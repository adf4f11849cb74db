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

/// `winning` is what the search for the win has found. A game that cannot be won has only its evident chapters.
[[nodiscard]] Chapters find_chapters(const Problem& problem, const Verdict& winning, Budget& budget);

/// Searches for the win, and leaves the needless moves out of the plan.
[[nodiscard]] Verdict find_win(const Problem& problem, Solver& solver, Budget& budget);

}  // namespace waymark::detail::journey
