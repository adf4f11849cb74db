#pragma once

#include "projections/play/game.hpp"

namespace waymark::detail {

/// After rules are adopted over `before`: adds the items that they place for the first time, moves those that they
/// moved unless the player took them, and brings what the player left in removed places to the start.
void place_items(Game& game, const State& before);

}  // namespace waymark::detail
