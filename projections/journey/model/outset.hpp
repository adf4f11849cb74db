#pragma once

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// A state with its model.
struct Outset {
    State state;
    Model game;
    Cells cells;

    explicit Outset(State from, bool track_items_had = false);
    /// A new game.
    explicit Outset(const RuleSet& rules, bool track_items_had = false);

    [[nodiscard]] const BoundRules& rules() const { return *state.rules; }
    [[nodiscard]] bool has_win() const { return game.win != zero_cell; }
    /// The state of the whole game after a plan of any of its models.
    [[nodiscard]] Cells after(const Plan& plan) const { return game.after(cells, plan); }
    /// The position of a goal of the rules.
    [[nodiscard]] std::size_t goal_index(const Ref& goal) const;
};

}  // namespace waymark::detail::journey
