#pragma once

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// A state with its model.
struct Problem {
    State state;
    Model game;
    Values values;

    explicit Problem(State from, bool track_items_had = false);
    /// A new game.
    explicit Problem(const RuleSet& rules, bool track_items_had = false);

    [[nodiscard]] const BoundRules& rules() const { return *state.rules; }
    [[nodiscard]] bool has_win() const { return game.win != zero_var; }
    /// The state of the whole game after a plan of any of its models.
    [[nodiscard]] Values after(const Plan& plan) const { return game.after(values, plan); }
    /// The position of a goal of the rules.
    [[nodiscard]] std::size_t goal_index(const Ref& goal) const;
};

}  // namespace waymark::detail::journey
