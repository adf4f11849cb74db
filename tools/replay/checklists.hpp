#pragma once

#include <vector>

#include "projections/text/node.hpp"
#include "tools/replay/attempts.hpp"

namespace waymark::replay {

/// The JSON of a checklist of `waymark why`, as the page's `PastLine`s.
[[nodiscard]] detail::Node past_lines(const detail::Node& checklist);

/// `attempts` of a `Check` in page/data.js.
[[nodiscard]] detail::Node attempts_to_node(const std::vector<Attempt>& attempts);

}  // namespace waymark::replay
