#pragma once

#include <optional>

#include "projections/journey/search/effort.hpp"
#include "projections/journey/search/relaxation.hpp"
#include "projections/journey/search/roads.hpp"

namespace waymark::detail::journey {

/// Whether a quest can be done. Both "yes" and "no" are proved.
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

/// Greedy best-first search over real states, in steps of a stroll and one move. It leaves no move out, so running
/// out of states proves the target out of reach.
[[nodiscard]] Verdict find_plan(const Model& model, Roads& roads, Relaxation& relaxation, const Cells& start,
                                Effort& effort, const PlanOptions& options = {});

}  // namespace waymark::detail::journey
