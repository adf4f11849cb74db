#pragma once

#include <vector>

#include "events/batch.hpp"
#include "projections/play/scope.hpp"
#include "projections/state/state.hpp"

/// Going back is recorded as what differs, so that a replay never has to look behind it.
namespace waymark::detail {

/// Adds the events that give `now` the place, the items and the recipes of `target`.
void restore_world(const Progress& now, const Progress& target, std::vector<Event>& out);

/// Adds the events that at `time` make `now` into `past`, which has the same rules, but for what has `rewind = false`.
/// Of flags, knowledge, stats and values, which play can add without limit, only those in `scope` are compared.
void restore(const State& now, const State& past, const Scope& scope, GameTime time, EventBatch& out);

}  // namespace waymark::detail
