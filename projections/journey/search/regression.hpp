#pragma once

#include "projections/journey/search/planner.hpp"
#include "projections/journey/search/saturation.hpp"

namespace waymark::detail::journey {

struct RegressionOptions {
    /// The least that the plan must end with, by variable.
    Values wanted;
    /// Where it must end.
    std::int32_t destination = nowhere;
    /// If this is true of a condition, the plan takes it for granted and does nothing to bring it about.
    std::function<bool(const Predicate&)> is_given{};
};

struct Regression {
    Plan plan;
    /// The least that the plan must start with, by variable.
    Values needs;
};

/// Goal regression over a trace, last step first: keeps the choices and the steps whose gains are needed, and works out
/// how often each must be made, as in a bill of materials. Nothing if the counts are too large for variables. The
/// plan takes no account of the capacity.
[[nodiscard]] std::optional<Regression> regress(const Dominance& dominance, TravelCache& travel, const Trace& trace,
                                                RegressionOptions options);

/// Saturation, and then regression if it `needs_plan` or its "yes" is no proof by itself.
[[nodiscard]] Verdict plan_by_saturation(const Dominance& dominance, TravelCache& travel, Relaxation& relaxation,
                                         const Values& start, Budget& budget, bool needs_plan);

}  // namespace waymark::detail::journey
