#pragma once

#include "projections/journey/model/problem.hpp"

namespace waymark::detail::journey {

/// Why a plan makes one of its moves.
struct Purpose {
    static constexpr std::size_t none = ~std::size_t{0};

    /// The named goal that it works toward. Goals go by their position.
    std::size_t goal = none;
    /// The named goal that the move itself completes.
    std::size_t completes = none;
    /// The named goal that would be missed without it, before any move is.
    std::size_t serves = none;
    /// The first later move that needs what it brings, by position in the plan. Of travel: the move on arrival.
    std::size_t enables = none;
};

/// The causal links of a plan, found by ablation: leaves out each move in turn, to see what fails first.
/// `named_goals` marks the goals worth naming.
[[nodiscard]] std::vector<Purpose> find_purposes(const Model& game, Values values, const Plan& plan,
                                                 const Marks& named_goals);

/// Marks the chapters and the win.
[[nodiscard]] Marks chapter_marks(const Problem& problem);

}  // namespace waymark::detail::journey
