#pragma once

#include <set>
#include <utility>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail::journey {

/// Tells what moves can bring about from what only the game can, which the analysis assumes.
class Sources {
public:
    /// The rules must be bound.
    explicit Sources(const RuleSet& rules);

    [[nodiscard]] bool assumed(Measure measure, Ordinal subject) const;
    /// Of a condition without parts. A family is, whatever its members are.
    [[nodiscard]] bool assumed(const Condition& leaf) const;

private:
    std::set<std::pair<Kind, Ordinal>> provided_;
};

}  // namespace waymark::detail::journey
