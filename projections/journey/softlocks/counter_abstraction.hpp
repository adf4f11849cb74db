#pragma once

#include <span>

#include "projections/journey/model/polarity.hpp"

namespace waymark::detail::journey {

/// The values of `tier_var`.
inline constexpr std::int32_t concrete = 0;  ///< One real state, or those of one component.
inline constexpr std::int32_t pooled = 1;    ///< All the ways to split some items between inventory and storage.
inline constexpr std::int32_t sliced = 2;    ///< The same, without what cannot affect the target.

/// Receives a step of the abstract graph. `before` is a real state that takes it. A `must` step can be taken, after
/// harmless preparations, from every state that its source stands for. Returns whether to go on.
using Emit = std::function<bool(MoveId move, const Values& before, Values& after, bool must)>;

/// Counter abstraction with a cutoff for each variable. A variable at its bound stands for that many or more, which no
/// predicate can tell apart. A pile one above its bound stands for any number, like Karp and Miller's omega.
class CounterAbstraction {
public:
    /// A larger `scale` gives more precise answers from more states.
    CounterAbstraction(const Model& model, const Polarity& polarity, std::int32_t scale);

    [[nodiscard]] std::int32_t of(Variable var) const { return bounds_[var]; }
    [[nodiscard]] bool is_saturated(const Values& values, Variable var) const { return values[var] >= bounds_[var]; }
    [[nodiscard]] bool is_unlimited(const Values& values, Variable var) const { return values[var] > bounds_[var]; }
    void set_unlimited(Values& values, Variable var) const { values[var] = bounds_[var] + 1; }

    /// Cuts real counts down to their bounds.
    void cut(Values& values) const;
    /// Makes a move whose `takes` have been given real counts by `each_case`.
    void make(Values& values, const Move& move) const;
    /// The most that `values` could stand for.
    void raise(Values& values) const;

    /// Calls `visit` with real counts for the saturated variables among `takes`, covering every outcome of taking them.
    /// Its second argument says whether each count is the least, and so the worst, that the variable stands for.
    bool each_case(Values& values, std::span<const Delta> takes, const std::function<bool(Values&, bool)>& visit,
                   bool least = true) const;

private:
    const Model& model_;
    const Polarity& polarity_;
    std::vector<std::int32_t> bounds_;
    std::vector<Variable> bounded_;
    std::vector<Variable> rewards_;
};

}  // namespace waymark::detail::journey
