#pragma once

#include <optional>
#include <vector>

#include "migrate/judge.hpp"
#include "projections/play/game.hpp"

namespace waymark::detail {

/// Judges the goals of `game` against `history` and its own pending events, which lead there from `before`. Nothing if
/// that could change no goal.
[[nodiscard]] Result<std::optional<Judgement>> rejudge(Game& game, const EventSource& history, const State& before,
                                                       std::vector<Warning>& warnings);

enum class Judged { everything, what_rewinds };

/// Emits what makes the game's counts and goals those of the judgement, with the goals' unlocks and rewards.
void record_judgement(Game& game, const Judgement& judgement, Judged scope);

}  // namespace waymark::detail
