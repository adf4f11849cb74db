#pragma once

#include <optional>
#include <waymark/journey.hpp>

#include "events/batch.hpp"

namespace waymark::detail::journey {

/// The end of the last action after which the game could be won, under the rules of that time. Nothing if there is
/// none, or the budget ran out. It scans backwards and does not bisect, since a lost game can be rescued.
[[nodiscard]] Result<std::optional<Seq>> last_winnable(const EventSource& history, const SearchBudget& limits);

}  // namespace waymark::detail::journey
