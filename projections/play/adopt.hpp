#pragma once

#include <vector>

#include "projections/play/game.hpp"
#include "projections/rules/stored_rules.hpp"

namespace waymark::detail {

/// Emits the adoption of `rules` after `renames`, the starting values of whatever is new to the game, and what it
/// takes to fit the player and the items to the new world. It judges no goal, and leaves the action open.
void adopt(Game& game, RuleSet rules, std::vector<Naming> renames = {});

}  // namespace waymark::detail
