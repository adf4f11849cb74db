#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>
#include <waymark/progress.hpp>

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

/// Which way a variable must move to help a condition.
enum class Sign : std::uint8_t { more, less, either };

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
    /// Whether it holds in some state between `least` and `most`, or `surely` in all. The place is that of `most`, and
    /// `nowhere` stands for any. The two must agree in what is added up.
    [[nodiscard]] bool holds_between(const Values& least, const Values& most, bool surely = false) const;
    /// Whether it can hold at one of the marked places, if all else is in its favour.
    [[nodiscard]] bool may_hold_at(const std::vector<std::uint8_t>& places) const;
    /// Whether it is made of the first four forms alone.
    [[nodiscard]] bool is_monotone() const;

    /// Calls `visit` with each `at_least` in it.
    template <class Visitor>
    void each_threshold(const Visitor& visit) const {
        if (form == Form::at_least) visit(*this);
        for (const Predicate& part : parts) part.each_threshold(visit);
    }
    /// Calls `visit` with each variable in it, and its `Sign`.
    void each_read(const std::function<void(Variable, Sign)>& visit, Sign sign = Sign::more) const;

    /// Whether `test` is true of it, or of a part at any depth.
    template <class Test>
    [[nodiscard]] bool any_part(const Test& test) const {
        return test(*this) || std::ranges::any_of(parts, [&](const Predicate& part) { return part.any_part(test); });
    }
    template <class Test>
    [[nodiscard]] bool any_threshold(const Test& test) const {
        return any_part([&](const Predicate& part) { return part.form == Form::at_least && test(part); });
    }
    [[nodiscard]] bool reads_place() const {
        return any_part([](const Predicate& part) { return part.form == Form::at; });
    }
    [[nodiscard]] bool is_prohibition() const { return form == Form::none || form == Form::weighted; }
    /// Whether having more may make it false.
    [[nodiscard]] bool forbids() const { return any_part(std::mem_fn(&Predicate::is_prohibition)); }

    bool operator==(const Predicate&) const = default;
};

}  // namespace waymark::detail::journey
