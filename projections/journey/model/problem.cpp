#include "projections/journey/model/problem.hpp"

#include "projections/play/game.hpp"

namespace waymark::detail::journey {

Problem::Problem(State from, bool track_items_had)
    : state(std::move(from)), game(Model::of(state, track_items_had)), values(game.read(state).value()) {}

Problem::Problem(const RuleSet& rules, bool track_items_had) : Problem(Game::start(rules).state(), track_items_had) {}

std::size_t Problem::goal_index(const Ref& goal) const {
    return static_cast<std::size_t>(rules().goal(state.names[Kind::goal].find(goal.id)) - rules().goals.data());
}

}  // namespace waymark::detail::journey
