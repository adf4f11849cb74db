#pragma once

#include <optional>

#include "projections/state/state.hpp"

/// What conditions mean. They must be bound to the rules of the state that they are asked of.
namespace waymark::detail {

/// The number that one thing has. Nothing for a stat or a value that has none.
/// Here and below, `at` is the state's time or a later one, which is reached with no action in between.
[[nodiscard]] std::optional<Amount> level(const State& state, Measure measure, Ordinal ordinal, GameTime at);
/// The number that a condition compares to its bounds.
[[nodiscard]] std::optional<Amount> level(const State& state, const Condition& quantity, GameTime at);
/// What a bound comes to.
[[nodiscard]] std::optional<Amount> limit(const State& state, const Bound& bound, GameTime at);
[[nodiscard]] bool holds(const State& state, const Condition& condition, GameTime at);
[[nodiscard]] bool holds(const State& state, const Conditions& conditions, GameTime at);

/// The same at the state's time.
[[nodiscard]] inline std::optional<Amount> level(const State& state, Measure measure, Ordinal ordinal) {
    return level(state, measure, ordinal, state.time);
}
[[nodiscard]] inline std::optional<Amount> level(const State& state, const Condition& quantity) {
    return level(state, quantity, state.time);
}
[[nodiscard]] inline std::optional<Amount> limit(const State& state, const Bound& bound) {
    return limit(state, bound, state.time);
}
[[nodiscard]] inline bool holds(const State& state, const Condition& condition) {
    return holds(state, condition, state.time);
}
[[nodiscard]] inline bool holds(const State& state, const Conditions& conditions) {
    return holds(state, conditions, state.time);
}

/// What a currency's `max` comes to. Nothing if it has none, or that has no value.
[[nodiscard]] std::optional<Amount> cap_of(const State& state, const CurrencyRule& currency);

/// False if either has no value.
[[nodiscard]] bool compares(const std::optional<Amount>& level, Compare comparison, const std::optional<Amount>& limit);

/// Whether a condition without parts reads a count that a gap has left unknown.
[[nodiscard]] bool is_unknown(const State& state, const Condition& leaf);
/// Such a part of a requirement that may hold only because that has no value, as under a `not`. Null if there is none.
/// A goal waits for it.
[[nodiscard]] const Condition* unknown_quantity(const State& state, const Condition& requirement);

}  // namespace waymark::detail
