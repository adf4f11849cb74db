#pragma once

#include <functional>
#include <span>
#include <waymark/migration.hpp>

#include "projections/play/game.hpp"

namespace waymark::detail {

/// All that a game has recorded so far, its open run included.
struct Past {
    const EventSource& events;
    /// The state at the end of the action that holds an event.
    std::function<Result<State>(Seq)> state_at;
};

/// Does a `rewind` action, or nothing. Those of `migrators` that it undoes run again in the same atomic group.
[[nodiscard]] Status rewind(Game& game, const Past& past, const Action& action, GameTime clock,
                            std::span<const Migrator> migrators);

/// What a rewind to event `seq` would make of `now`, without migrators.
[[nodiscard]] Result<State> state_after_rewind(const State& now, const Past& past, Seq seq);

}  // namespace waymark::detail
