#pragma once

#include "projections/journey/search/travel_cache.hpp"

namespace waymark::detail::journey {

/// A move that a player on a winning plan could make instead, and not plainly undo.
struct Probe {
    MoveId move;
    const Values& after;
    /// The player first drops something. Otherwise the game can surely be won before the move.
    bool drops;
    /// The steps before the move, from the start.
    std::function<Plan()> lead_up;
};

/// A one-step neighbourhood search around a winning plan. It offers `visit` the moves that are `wanted` within a walk
/// there and back of each of its states, and each one-way step without each thing that could be left behind, for as
/// long as that returns true. Nothing else may trim `travel` meanwhile.
void each_probe(const Model& model, TravelCache& travel, Values values, const Plan& winning,
                const std::function<bool(MoveId)>& wanted, const std::function<bool(const Probe&)>& visit);

}  // namespace waymark::detail::journey
