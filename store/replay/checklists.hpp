#pragma once

#include <vector>

#include "projections/text/node.hpp"
#include "store/replay/checks.hpp"

namespace waymark::replay {

/// What the page says of the checks at other moments than its own: the attempts at each, and how each goal stood when
/// it was met, if that was before an action or before a migration. The page's tracks have the other completions.
struct PastChecklists {
    /// By check: an object with `attempts` and `meetings` of a `Check` in page/data.js.
    std::vector<detail::Node> by_check;
    /// The events that they lead to.
    std::vector<Seq> moments;

    [[nodiscard]] static Result<PastChecklists> find(const detail::EventSource& history, const Survey& survey,
                                                     const Checks& checks);
};

}  // namespace waymark::replay
