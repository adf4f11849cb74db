#pragma once

#include <waymark/journey.hpp>

#include "projections/state/state.hpp"

namespace waymark::detail::journey {

using StateDifferences = std::vector<StateDifference>;

/// Where two states of one save differ in what only moves change: the place, the items and the spent recipes. A game
/// changes the rest all the time, for reasons of its own.
[[nodiscard]] StateDifferences world_differences(const State& expected, const State& found);

/// The effects of a move, which leads from `before` to `after`, of which `found` shows no sign.
[[nodiscard]] StateDifferences missing_effects(const State& before, const State& after, const State& found);

}  // namespace waymark::detail::journey
