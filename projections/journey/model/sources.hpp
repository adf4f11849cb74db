#pragma once

#include <set>
#include <utility>

#include "projections/state/state.hpp"

namespace waymark::detail::journey {

/// The currencies of which waiting brings more, finite ones aside.
[[nodiscard]] std::vector<Ordinal> flowing_currencies(const State& state);

/// Tells what moves can bring about from what only the game can, which the analysis assumes.
class Sources {
public:
    /// The rules must be bound. What is `flowing` is assumed, even if moves bring it too.
    explicit Sources(const RuleSet& rules, const std::vector<Ordinal>& flowing = {});

    [[nodiscard]] bool assumed(Measure measure, Ordinal subject) const;
    /// Of a condition without parts. A family is, whatever its members are.
    [[nodiscard]] bool assumed(const Condition& leaf) const;

private:
    std::set<std::pair<Kind, Ordinal>> provided_;
};

}  // namespace waymark::detail::journey
