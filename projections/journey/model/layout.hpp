#pragma once

#include <map>
#include <tuple>

#include "projections/journey/model/model.hpp"
#include "projections/journey/model/sources.hpp"

namespace waymark::detail::journey {

/// Hands out the cells of a model under construction, and turns the rules' conditions and amounts into them.
class Layout {
public:
    /// Lays out the items and piles of `state`, and every test in its rules.
    Layout(Model& model, const State& state);

    Cell add(const Meaning& meaning);
    [[nodiscard]] Test test(const Conditions& conditions);
    /// The cell of a flag, goal or the like, which is made if need be.
    Cell tally(Measure measure, Ordinal ordinal);
    /// Adds a rise of something to `lots`, unless no test reads it.
    void raise(std::vector<Lot>& lots, Measure measure, Ordinal ordinal, const Amount& amount = 1);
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
    Test test(const Condition& condition);
    Test assumption(Measure measure, const Ref& subject, const Amount& threshold);
    [[nodiscard]] std::int32_t units(Measure measure, Ordinal ordinal, const Amount& amount) const;
    [[nodiscard]] std::optional<Cell> highest_assumption(Measure measure, Ordinal ordinal, const Amount& level) const;

    Model& model_;
    const BoundRules& rules_;
    Sources sources_;
    std::map<Ordinal, Amount> units_;  ///< By currency: a common divisor of its amounts.
    std::map<std::pair<Measure, Ordinal>, Cell> tallies_;
    std::map<std::tuple<Measure, Ordinal, Amount>, Cell> assumptions_;
};

}  // namespace waymark::detail::journey
