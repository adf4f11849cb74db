#pragma once

#include <span>

#include "events/batch.hpp"
#include "projections/state/state.hpp"

/// The part of the fold that keeps the counts since resets.
namespace waymark::detail {

/// Call before the event is folded, once its ordinals are known to exist. False if its note is malformed.
[[nodiscard]] bool count_event(State& state, const Event& event, const TextTable& texts);

/// Starts the counts since each of these resets again.
void restart_counts(State& state, std::span<const ResetRule* const> resets);

/// What the calls of a merged event come to, given the currency before it.
[[nodiscard]] Amount run_size(const Currency& before, const Event& event, const TextTable& texts);

}  // namespace waymark::detail
