#pragma once

#include <span>

#include "projections/journey/model/problem.hpp"
#include "projections/journey/solver.hpp"

namespace waymark::detail {

/// Execution monitoring: keeps a winning plan while the player is in one of its states, and replans otherwise.
class PlanTracker {
public:
    explicit PlanTracker(const State& state) : problem(state), solver_(problem.game) {}

    /// Whether the game, which must have a `win`, can be won from `values`. If so, `ahead` holds the moves.
    std::optional<bool> follow(const journey::Values& values, journey::Budget& budget);
    /// The same, and leaves the plan alone.
    std::optional<bool> can_win(const journey::Values& values, journey::Budget& budget);

    [[nodiscard]] bool is_dead_end(const journey::Values& values) { return solver_.is_dead_end(values); }

    [[nodiscard]] std::span<const journey::PlanStep> ahead() const { return std::span(plan_).subspan(done_); }
    /// The position in the goals of the next chapter that those moves complete.
    [[nodiscard]] std::size_t next_chapter() const { return next_chapters_[done_]; }

    const journey::Problem problem;

private:
    void accept_plan(journey::Values values, journey::Plan plan);

    journey::Solver solver_;
    journey::Plan plan_;
    /// Before each move of the plan, as the solver sees it.
    journey::StateTable states_{0};
    std::vector<std::size_t> positions_;  ///< By state.
    std::vector<std::size_t> next_chapters_;
    std::size_t done_ = 0;
    /// The last state that was proved lost.
    journey::Values lost_;
};

}  // namespace waymark::detail
