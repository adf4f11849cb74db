#pragma once

#include <span>

#include "projections/journey/model/problem.hpp"
#include "projections/journey/solver.hpp"

namespace waymark::detail {

/// Execution monitoring: keeps a winning plan while the player is in one of its states, and replans otherwise. Where
/// the game can still be won afterwards, the plan completes the current chapter before any other.
class PlanTracker {
public:
    explicit PlanTracker(const State& state);

    /// Whether the game, which must have a `win`, can be won from `values`. If so, `ahead` holds the moves.
    std::optional<bool> follow(const journey::Values& values, journey::Budget& budget);
    /// The same, and leaves the plan alone.
    std::optional<bool> can_win(const journey::Values& values, journey::Budget& budget);

    [[nodiscard]] bool is_dead_end(const journey::Values& values) { return solver_.is_dead_end(values); }

    [[nodiscard]] std::span<const journey::PlanStep> ahead() const { return std::span(plan_).subspan(done_); }
    /// The position in the goals of the first chapter that is open at `values`, and that those moves complete.
    [[nodiscard]] std::size_t next_chapter(const journey::Values& values) const;

    const journey::Problem problem;

private:
    /// The first that is open, or else the win.
    [[nodiscard]] std::size_t current_chapter(const journey::Values& values) const;
    /// The moves of a plan up to the end of the current chapter. Nothing if it ends a later one first, or never that.
    [[nodiscard]] std::optional<std::size_t> moves_to_chapter(journey::Values values, const journey::Plan& plan) const;
    /// A winning plan that begins with the current chapter, or else `plan` itself.
    [[nodiscard]] journey::Plan with_chapter_first(const journey::Values& values, journey::Plan plan,
                                                   journey::Budget& budget);
    void accept_plan(journey::Values values, journey::Plan plan);
    /// The solver for the plan that is being followed.
    [[nodiscard]] journey::Solver& aim() { return detour_ ? *detour_ : solver_; }

    journey::Solver solver_;
    /// For the win along with a chapter that the plan was changed for.
    std::optional<journey::Solver> detour_;
    /// Positions in the goals, ending with the win.
    std::vector<std::size_t> chapters_;
    /// The chapter that the plan has been arranged for.
    std::size_t arranged_for_ = 0;
    journey::Plan plan_;
    /// Before each move of the plan, as `aim` sees it.
    journey::StateTable states_{0};
    std::vector<std::size_t> positions_;  ///< By state.
    journey::Values end_;
    std::size_t done_ = 0;
    /// The last state that was proved lost.
    journey::Values lost_;
};

}  // namespace waymark::detail
