#pragma once

#include <functional>
#include <waymark/migration.hpp>

#include "events/batch.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// Gets an event in plain terms and as stored, once it is folded. Returns whether to go on.
using Listener = std::function<bool(const PastEvent&, const Event&)>;

/// Advances `state` through `history`, telling each event. Ids are those of the event's own time, or those of
/// `later_names` if it is given.
[[nodiscard]] Status narrate(State& state, const EventSource& history, const Listener& listen,
                             const Names* later_names = nullptr);

}  // namespace waymark::detail
