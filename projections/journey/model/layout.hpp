#pragma once

#include <map>
#include <set>
#include <string>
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
    /// The assumption that a goal's `on` comes about.
    [[nodiscard]] Predicate assumption(const GoalRule& goal);
    /// The variable of a flag, goal or the like, which is made if need be.
    Variable monotone(Measure measure, Ordinal ordinal);
    /// Adds a rise of something to `deltas`, unless no predicate reads it.
    void raise(std::vector<Delta>& deltas, Measure measure, Ordinal ordinal, const Amount& amount = 1);
    /// Makes `move` pay a price.
    void charge(Move& move, const Sum& price);
    /// Makes `move` clear a flag or knowledge, unless no predicate reads it.
    void clear(Move& move, Measure measure, Ordinal ordinal);
    /// The assumptions that cannot be so along with this one.
    [[nodiscard]] std::vector<Variable> opposites(Variable assumed) const;
    /// Goals by which each assumption brings the lesser ones with it.
    [[nodiscard]] std::vector<Goal> implications() const;

    [[nodiscard]] std::int32_t item(const Ref& ref) const;
    [[nodiscard]] std::int32_t place(const Ref& ref) const;
    /// A count that a move takes or gives.
    std::int32_t count(std::int64_t count);

private:
    /// An assumption that a number is on one side of a limit.
    struct Side {
        bool is_above = true;
        Amount limit{};
        bool is_strict = false;
        Variable var = zero_var;
        /// It also holds while the number has no value.
        bool is_negated = false;
    };
    struct Terms {
        std::vector<Predicate> parts;
        Weights weights;
    };

    void lay_out_items(const State& state);
    void choose_units(const State& state);

    // In conditions.cpp. Each gives the predicate that `condition` is `wanted`.
    Predicate predicate(const Condition& condition, bool wanted);
    Predicate within(const Condition& condition, const Bound& bound, bool wanted);
    Predicate at_least(const Condition& quantity, const Amount& limit, bool is_strict);
    Predicate how_many(const Conditions& parts, const Amount& limit, bool is_strict, bool is_above);
    Predicate weighted(const Condition& condition, const Bound& bound, bool wanted);
    void add_term(const Condition& quantity, const Amount& weight, Terms& terms);
    Predicate assumption(const Condition& quantity, const Bound& bound, bool wanted);
    [[nodiscard]] Conditions members_of(const Condition& family) const;
    [[nodiscard]] bool is_assumed(const Condition& leaf) const;
    void add_side_implications(std::vector<Goal>& links) const;

    Predicate assumption(Measure measure, const Ref& subject, const Amount& threshold);
    [[nodiscard]] std::int32_t units(Measure measure, Ordinal ordinal, const Amount& amount) const;
    [[nodiscard]] std::optional<Variable> highest_assumption(Measure measure, Ordinal ordinal,
                                                             const Amount& level) const;

    Model& model_;
    const State& state_;
    const BoundRules& rules_;
    Sources sources_;
    std::map<Ordinal, Amount> units_;  ///< By currency: a common divisor of its amounts.
    std::map<std::pair<Measure, Ordinal>, Variable> monotones_;
    std::map<std::tuple<Measure, Ordinal, Amount>, Variable> assumptions_;
    std::map<std::string, Variable> assumed_conditions_;
    /// By the quantity, in words.
    std::map<std::string, std::vector<Side>> sides_;
    /// The currencies that need more than a lower bound in whole units.
    std::set<Ordinal> anchored_;
};

}  // namespace waymark::detail::journey
