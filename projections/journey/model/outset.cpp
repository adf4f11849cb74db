#include "projections/journey/model/outset.hpp"

#include "projections/play/game.hpp"

namespace waymark::detail::journey {

Outset::Outset(State from, bool track_items_had)
    : state(std::move(from)), game(Model::of(state, track_items_had)), cells(game.read(state).value()) {}

Outset::Outset(const RuleSet& rules, bool track_items_had) : Outset(Game::start(rules).state(), track_items_had) {}

std::size_t Outset::goal_index(const Ref& goal) const {
    return static_cast<std::size_t>(rules().goal(state.names[Kind::goal].find(goal.id)) - rules().goals.data());
}

}  // namespace waymark::detail::journey
