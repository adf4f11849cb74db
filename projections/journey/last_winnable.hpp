#pragma once

#include <optional>
#include <waymark/journey.hpp>

#include "events/batch.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail::journey {

/// What a moment would be if the game went back to it.
using Revisit = std::function<Result<State>(Seq)>;

/// The end of the last action after which the game could be won, under the rules of that time. Nothing if there is
/// none, or the budget ran out. It scans backwards and does not bisect, since a lost game can be rescued.
/// With `revisit`, what that makes of the moment has to be winnable too.
[[nodiscard]] Result<std::optional<Seq>> last_winnable(const EventSource& history, const SearchBudget& limits,
                                                       const Revisit& revisit = {});

}  // namespace waymark::detail::journey
