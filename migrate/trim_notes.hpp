#pragma once

#include <functional>
#include <span>

#include "migrate/timeline.hpp"

/// What is kept of a past that is trimmed away, and what that proves.
namespace waymark::detail {

/// Walks `history` to the last of `moments`, which are ends of actions, in order. At each whose state can be known, it
/// calls `keep` with that state and a note, without marks, of the play that led to it. Only the last has tallies.
[[nodiscard]] Status take_trim_notes(const EventSource& history, const Timeline& timeline, std::span<const Seq> moments,
                                     const std::function<void(const State&, TrimNote)>& keep);

/// The goals without `on` whose only requirement is a lower bound that a peak has reached.
[[nodiscard]] std::vector<const GoalRule*> proved_by_peaks(const TrimNote& note, std::span<const GoalRule> goals);

}  // namespace waymark::detail
