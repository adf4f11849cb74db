#pragma once

#include <optional>

#include "projections/journey/search/saturation.hpp"

namespace waymark::detail::journey {

/// Sorted. A player is within them if no move so far has broken one.
using Limits = std::vector<Limit>;
/// One of them holds.
using Cases = std::vector<Limits>;

[[nodiscard]] Limits merged(const Limits& one, const Limits& other);

/// `values` without the assets that `limits` forbid, which are back where they were at the `start`, and with their
/// doors shut. It need not be a state that can be reached.
[[nodiscard]] Values stripped(const Dominance& dominance, const Values& start, Values values, const Limits& limits);

/// Negates conditions on lasting assets and doors into disjunctive normal form. Every player for whom a condition does
/// not hold is within one of its cases. `now` is a state that was reached from `start`, and is within none if it holds
/// there.
class Falsifier {
public:
    Falsifier(const Model& model, const Values& start, const Values& now) : model_(model), start_(start), now_(now) {}

    [[nodiscard]] Cases falsify(const Predicate& predicate);
    /// The cases of lacking one of the piles and `once` recipes that have brought `var` to `count`.
    [[nodiscard]] Cases lack_a_source(Variable var, std::int32_t count) const;

private:
    [[nodiscard]] Cases falsify(const Goal& goal);

    const Model& model_;
    const Values& start_;
    const Values& now_;
    std::vector<const Goal*> visiting_;
};

}  // namespace waymark::detail::journey
