#pragma once

#include "projections/journey/outset.hpp"

namespace waymark::detail::journey {

/// Why a plan makes one of its moves.
struct Motive {
    static constexpr std::size_t none = ~std::size_t{0};

    /// The first of the headline goals that rests on it, by position in the goals.
    std::size_t goal = none;
    /// The headline goal that the move itself completes.
    std::size_t completes = none;
    /// The first later move that needs what it brings, by position in the plan; of travel, the move on arrival.
    std::size_t enables = none;
};

/// Follows each thing that a plan gains to where it is used. `headlines` marks the goals worth naming.
[[nodiscard]] std::vector<Motive> find_motives(const Model& game, Cells cells, const Plan& plan,
                                               const Marks& headlines);

/// Marks the chapters and the win.
[[nodiscard]] Marks chapter_marks(const Outset& outset);

}  // namespace waymark::detail::journey
