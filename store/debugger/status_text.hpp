#pragma once

#include <string>

#include "migrate/timeline.hpp"
#include "store/debugger/things.hpp"

namespace waymark::detail {

/// Whether the player has it: a generator unlocked and available, a flag set, a goal completed, an item in hand,
/// a place visited, a `once` recipe used, a value present. Never a currency or a reset.
[[nodiscard]] bool is_attained(const State& state, Kind kind, Ordinal ordinal);

/// How a thing stands, in a few words: "locked", "2 carried, installed".
[[nodiscard]] std::string status_text(const State& state, Kind kind, Ordinal ordinal);

/// What follows the mention of an event: ", in play that a rewind undid". Empty for most.
[[nodiscard]] const char* fate_text(Fate fate);

/// What keeps a goal open whether or not its conditions hold, as a sentence. Empty if nothing does.
[[nodiscard]] std::string obstacle_text(const State& state, const Conditions& conditions);

/// What it is called to attain a thing of some kind, and to lose it.
struct Verbs {
    const char* gained;
    const char* lost;
};
[[nodiscard]] Verbs verbs_for(Kind kind);

/// ", rising by 12.5 a second up to 1000", or nothing for a thing without a rate.
[[nodiscard]] std::string rate_text(const State& state, Kind kind, Ordinal ordinal);

}  // namespace waymark::detail
