#pragma once

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// The state after the first `done` moves of a plan.
struct Waypoint {
    std::size_t done = 0;
    Values values;
};

/// A few evenly spaced states of a plan, to start detours from. The first is that before its last move.
[[nodiscard]] std::vector<Waypoint> waypoints_along(const Model& model, Values values, const Plan& plan);

}  // namespace waymark::detail::journey
