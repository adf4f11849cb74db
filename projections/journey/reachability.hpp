#pragma once

#include "projections/journey/model/problem.hpp"
#include "projections/journey/search/budget.hpp"

namespace waymark::detail::journey {

using Answers = std::vector<std::optional<bool>>;

/// For each question, a place or a threshold: whether it can hold before play ends. Nothing where the budget ran out.
/// The cheap methods go first, each for all questions at once: `known`, which is any plan from the start, the
/// relaxation and saturation. Then come short detours from that plan, and only then long searches, on equal shares.
[[nodiscard]] Answers find_reachable(const Problem& problem, const std::vector<Predicate>& questions, const Plan& known,
                                     Budget& budget);

/// The same for having each item.
[[nodiscard]] Answers find_obtainable(const Problem& problem, const Plan& known, Budget& budget);

}  // namespace waymark::detail::journey
