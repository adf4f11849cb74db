#pragma once

#include <optional>

#include "projections/journey/search/budget.hpp"
#include "projections/journey/search/relaxation.hpp"
#include "projections/journey/search/travel_cache.hpp"

namespace waymark::detail::journey {

/// Whether an objective can be done. Both "yes" and "no" are proved.
struct Verdict {
    std::optional<bool> possible{};
    std::optional<Plan> plan{};

    [[nodiscard]] bool yes() const { return possible.value_or(false); }
    [[nodiscard]] bool no() const { return !possible.value_or(true); }
};

struct PlanOptions {
    /// Other than 0: shuffles the planner's preferences.
    std::uint64_t seed = 0;
    /// It gives up once it has spent this much without getting any nearer.
    std::uint64_t patience = UINT64_MAX;
};

/// Greedy best-first search with deferred evaluation and a second queue for preferred moves, as in Fast Downward. A
/// step is a macro: a walk, then one move some times. No move is pruned, so running out of states proves a "no".
[[nodiscard]] Verdict find_plan(const Model& model, TravelCache& travel, Relaxation& relaxation, const Values& start,
                                Budget& budget, const PlanOptions& options = {});

}  // namespace waymark::detail::journey
