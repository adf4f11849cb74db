#pragma once

#include <functional>

#include "projections/journey/search/effort.hpp"
#include "projections/journey/search/roads.hpp"

namespace waymark::detail::journey {

struct PolishOptions {
    /// How many moves it may try out. In a large world each counts several times.
    std::uint64_t trials = 50'000;
    /// Other than 0: also wander among plans of equal length, until the trials are used up.
    std::uint64_t seed = 0;
    /// What the last state must be. Left out: the target is reached.
    std::function<bool(const Cells&)> accepts{};
};

/// Shortens a good plan by leaving out and reordering its moves, with the strolls between them found anew.
/// The result is never longer, and is not proved shortest.
[[nodiscard]] Plan polish(const Model& model, Roads& roads, const Cells& start, const Plan& plan,
                          const PolishOptions& options, const Effort& effort);

/// A plan that was made for `origin`, for a player who is at `start` instead. It begins with whichever of its moves
/// makes it shortest. Nothing if it no longer reaches the target.
[[nodiscard]] std::optional<Plan> refit(const Model& model, Roads& roads, const Cells& origin, const Plan& plan,
                                        const Cells& start);

/// Moves each assumption to the last moment at which `model` still reaches its target.
[[nodiscard]] Plan with_late_assumptions(const Model& model, const Cells& start, Plan plan);

}  // namespace waymark::detail::journey
