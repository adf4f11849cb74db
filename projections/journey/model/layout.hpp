#pragma once

#include <map>
#include <tuple>

#include "projections/journey/model/model.hpp"
#include "projections/journey/model/sources.hpp"

namespace waymark::detail::journey {

/// Allocates the variables of a model, and translates the rules' conditions and amounts into them. A currency is
/// counted in units of its amounts' greatest common divisor.
class Layout {
public:
    /// Lays out the items and piles of `state`, and every predicate in its rules.
    Layout(Model& model, const State& state);

    Variable add(const VariableInfo& info);
    [[nodiscard]] Predicate predicate(const Conditions& conditions);
    /// The variable of a flag, goal or the like, which is made if need be.
    Variable monotone(Measure measure, Ordinal ordinal);
    /// Adds a rise of something to `deltas`, unless no predicate reads it.
    void raise(std::vector<Delta>& deltas, Measure measure, Ordinal ordinal, const Amount& amount = 1);
    /// Makes `move` pay a price.
    void charge(Move& move, const Sum& price);
    /// Goals by which each assumption brings the lesser ones with it.
    [[nodiscard]] std::vector<Goal> implications() const;

    [[nodiscard]] std::int32_t item(const Ref& ref) const;
    [[nodiscard]] std::int32_t place(const Ref& ref) const;
    /// A count that a move takes or gives.
    std::int32_t count(std::int64_t count);

private:
    void lay_out_items(const State& state);
    void choose_units(const State& state);
    Predicate predicate(const Condition& condition);
    Predicate assumption(Measure measure, const Ref& subject, const Amount& threshold);
    [[nodiscard]] std::int32_t units(Measure measure, Ordinal ordinal, const Amount& amount) const;
    [[nodiscard]] std::optional<Variable> highest_assumption(Measure measure, Ordinal ordinal,
                                                             const Amount& level) const;

    Model& model_;
    const BoundRules& rules_;
    Sources sources_;
    std::map<Ordinal, Amount> units_;  ///< By currency: a common divisor of its amounts.
    std::map<std::pair<Measure, Ordinal>, Variable> monotones_;
    std::map<std::tuple<Measure, Ordinal, Amount>, Variable> assumptions_;
};

}  // namespace waymark::detail::journey
