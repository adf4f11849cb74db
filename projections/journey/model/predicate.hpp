#pragma once

#include <cstdint>
#include <memory>
#include <vector>
#include <waymark/progress.hpp>

#include "projections/journey/model/callback.hpp"

namespace waymark::detail::journey {

/// All that a search needs of a state, as small numbers.
using Values = std::vector<std::int32_t>;
/// An index into `Values`.
using Variable = std::uint32_t;

inline constexpr Variable zero_var = 0;    ///< Always 0.
inline constexpr Variable place_var = 1;   ///< A position in the rules' places.
inline constexpr Variable load_var = 2;    ///< Units carried, where there is a capacity.
inline constexpr Variable target_var = 3;  ///< What the search is after has come about.
inline constexpr Variable avoid_var = 4;   ///< What it must avoid has.
inline constexpr Variable tier_var = 5;    ///< How abstract a state of the abstract graph is; 0 in a real one.
inline constexpr Variable fixed_variables = 6;

/// No variable exceeds this, so two can be added.
inline constexpr std::int32_t var_limit = (1 << 30) - 1;
inline constexpr std::int32_t nowhere = -1;

/// Compares a weighted sum of a predicate's parts, plus a constant, to zero.
struct Weights {
    std::vector<Amount> of_parts;
    Amount constant;
    Compare comparison = Compare::at_least;
};

/// A condition over variables. The default always holds.
struct Predicate {
    /// Only a model that is not `monotone` has the last three. `count` needs `number` of its parts. In `weighted`, a
    /// part is worth 1 if it holds, except that an `at_least` 0 is worth its variables.
    enum class Form : std::uint8_t { at_least, at, all, any, none, count, weighted };

    Form form = Form::all;
    /// `at_least` compares the sum of two variables, since having an item is carrying it or having it installed.
    Variable var = zero_var;
    Variable other = zero_var;
    /// The threshold, or the place.
    std::int32_t number = 0;
    std::vector<Predicate> parts{};
    std::shared_ptr<const Weights> weights{};

    static Predicate at_least(Variable var, std::int32_t number = 1, Variable other = zero_var) {
        return {Form::at_least, var, other, number};
    }
    static Predicate at(std::int32_t place) { return {Form::at, zero_var, zero_var, place}; }
    static Predicate all(std::vector<Predicate> parts) { return {Form::all, zero_var, zero_var, 0, std::move(parts)}; }
    static Predicate any(std::vector<Predicate> parts) { return {Form::any, zero_var, zero_var, 0, std::move(parts)}; }
    static Predicate unless(Predicate part) { return {Form::none, zero_var, zero_var, 0, {std::move(part)}}; }
    static Predicate never() { return any({}); }

    /// Searches spend much of their time here, so the commonest forms need no call.
    [[nodiscard]] bool holds(const Values& values) const {
        if (form == Form::at_least) return values[var] + values[other] >= number;
        if (form != Form::all) return holds_in_general(values);
        for (const Predicate& part : parts) {
            const bool met = part.form == Form::at_least ? values[part.var] + values[part.other] >= part.number
                                                         : part.holds_in_general(values);
            if (!met) return false;
        }
        return true;
    }

    [[nodiscard]] bool holds_in_general(const Values& values) const;
    [[nodiscard]] bool holds_uncommon(const Values& values) const;
    /// Whether it is made of the first four forms alone.
    [[nodiscard]] bool is_monotone() const;

    /// Calls `visit` with each `at_least` in it.
    void each_threshold(Callback<void(const Predicate&)> visit) const;
    [[nodiscard]] bool any_threshold(Callback<bool(const Predicate&)> test) const;

    [[nodiscard]] bool reads_place() const {
        for (const Predicate& part : parts) {
            if (part.reads_place()) return true;
        }
        return form == Form::at;
    }

    bool operator==(const Predicate&) const = default;
};

}  // namespace waymark::detail::journey
