#pragma once

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// The state after the first `done` moves of a plan.
struct Stop {
    std::size_t done = 0;
    Cells cells;
};

/// A few evenly spaced states of a plan, to start detours from. The first is that before its last move.
[[nodiscard]] std::vector<Stop> stops_along(const Model& model, Cells cells, const Plan& plan);

}  // namespace waymark::detail::journey
