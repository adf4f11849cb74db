#pragma once

#include <vector>

#include "projections/text/node.hpp"
#include "tools/replay/checks.hpp"

namespace waymark::replay {

/// How close the player came to a check, from the start or from a reset that reopened its goal.
struct Attempt {
    Seq from = 0;
    /// 0 if there was no action of the kind that the goal is judged on.
    Seq closest = 0;
    /// Whether all of it held then.
    bool met = false;
    /// The checklist then, if it was not met, and the best of each condition, as `waymark why` has them.
    detail::Node requirements{};
    detail::Node best{};
};

/// By check, what `ClosestMoment` finds. It is shown only the stretches that can hold the closest moment, so that the
/// work does not grow as goals times events.
[[nodiscard]] Result<std::vector<std::vector<Attempt>>> find_attempts(const detail::EventSource& history,
                                                                      const Survey& survey, const Checks& checks);

}  // namespace waymark::replay
