#pragma once

#include "projections/journey/search/budget.hpp"
#include "projections/journey/search/travel_cache.hpp"

namespace waymark::detail::journey {

struct ShortenOptions {
    /// How many moves it may try out. In a large world each counts several times.
    std::uint64_t trials = 50'000;
    /// Other than 0: also walk at random among plans of equal length, until the trials are used up.
    std::uint64_t seed = 0;
    /// What the last state must be. Left out: the target is reached.
    std::function<bool(const Values&)> accepts{};
};

/// Local search: action elimination and Or-opt shifts of short runs, with the walks between moves found anew, then
/// optionally a random walk. The result is never longer, and is not proved shortest.
[[nodiscard]] Plan shorten_plan(const Model& model, TravelCache& travel, const Values& start, const Plan& plan,
                                const ShortenOptions& options, const Budget& budget);

/// A plan that was made for `origin`, for a player who is at `start` instead. It begins with whichever of its first
/// `candidates` moves makes it shortest. Nothing if it no longer reaches the target.
[[nodiscard]] std::optional<Plan> refit(const Model& model, TravelCache& travel, const Values& origin, const Plan& plan,
                                        const Values& start, std::size_t candidates);

/// Plan validation. An assumption may be made again.
[[nodiscard]] bool reaches_target(const Model& model, Values values, const Plan& plan);

/// In a plan with batches, moves each recipe down to the first step that needs it, so that things are made on demand.
[[nodiscard]] Plan with_late_batches(const Model& model, const Values& start, const Plan& plan);

/// Moves each assumption to the last moment at which `model` still reaches its target.
[[nodiscard]] Plan with_late_assumptions(const Model& model, const Values& start, Plan plan);

}  // namespace waymark::detail::journey
