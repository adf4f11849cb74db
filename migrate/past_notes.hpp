#pragma once

#include "projections/play/game.hpp"

namespace waymark::detail {

/// Emits the contributions behind sums that were noted while they were not shared. Their writers are named after the
/// history, so copies of one save agree on the notes that they have in common.
void credit_past_notes(Game& game, const EventSource& history, std::vector<Ordinal> sums);

}  // namespace waymark::detail
