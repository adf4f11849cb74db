#pragma once

#include "projections/journey/model/outset.hpp"

namespace waymark::detail::journey {

/// Why a plan makes one of its moves.
struct Motive {
    static constexpr std::size_t none = ~std::size_t{0};

    /// The headline goal that it works toward. Goals go by their position.
    std::size_t goal = none;
    /// The headline goal that the move itself completes.
    std::size_t completes = none;
    /// The headline goal that would be missed without it, before any move is.
    std::size_t serves = none;
    /// The first later move that needs what it brings, by position in the plan. Of travel: the move on arrival.
    std::size_t enables = none;
};

/// By move of a plan: the headline goals that it completes.
using Completions = std::vector<std::vector<std::size_t>>;

/// `headlines` marks the goals worth naming.
[[nodiscard]] Completions find_completions(const Model& game, Cells cells, const Plan& plan, const Marks& headlines);
/// Leaves out each move in turn, to see what needs it.
[[nodiscard]] std::vector<Motive> find_motives(const Model& game, Cells cells, const Plan& plan,
                                               const Marks& headlines);

/// Marks the chapters and the win.
[[nodiscard]] Marks chapter_marks(const Outset& outset);

}  // namespace waymark::detail::journey
