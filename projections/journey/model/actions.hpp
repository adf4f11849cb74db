#pragma once

#include "projections/journey/model/problem.hpp"

/// From the moves of a model to the actions of a game.
namespace waymark::detail::journey {

/// The action that makes a move. `values` and `state` are the same moment. An assumption of spending takes two
/// actions if the balance is short, and this is the first.
[[nodiscard]] Action action_for(const Model& model, PlanStep step, const Values& values, const State& state);

struct PlannedAction {
    Action action;
    /// The position in the plan of the move that it makes or prepares.
    std::size_t move = 0;
};

/// The actions for a plan, each of which the real game has accepted.
[[nodiscard]] Result<std::vector<PlannedAction>> to_actions(const Problem& problem, const Model& model,
                                                            const Plan& plan);

}  // namespace waymark::detail::journey
