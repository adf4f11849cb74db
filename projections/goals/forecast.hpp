#pragma once

#include <optional>

#include "projections/state/state.hpp"

/// What becomes of conditions while the clock moves and no action is taken. Times are whole milliseconds, and
/// `never` if past the clock's limit. The cost does not depend on how far off they are.
namespace waymark::detail {

/// Whether the level of a condition without parts changes with the clock.
[[nodiscard]] bool moves(const State& state, const Condition& leaf);

/// A time after `from`, before which it stays as true or false as it is then. Going from one to the next soon ends.
[[nodiscard]] GameTime next_turn(const State& state, const Condition& condition, GameTime from);
/// The same for `quantity` staying below, at or above `edge`, from the state's time.
[[nodiscard]] GameTime next_crossing(const State& state, const Condition& quantity, const Amount& edge);

/// The first time from `from` to `until` at which whether they all hold is `wanted`.
[[nodiscard]] GameTime first_time(const State& state, const Conditions& conditions, bool wanted, GameTime from,
                                  GameTime until = never);

/// How long until they all hold. Goals that complete meanwhile count with what they unlock, but not what they give.
[[nodiscard]] std::optional<GameTime> time_until(const State& state, const Conditions& conditions);
[[nodiscard]] std::optional<GameTime> time_until_next_goal(const State& state);

}  // namespace waymark::detail
