#pragma once

#include <map>

#include "tools/replay/checks.hpp"

namespace waymark::replay {

/// By the event that completed it, the checklist of each goal that was met at another moment: one that a migration
/// granted, or one judged just before an action. The page's tracks have the others.
[[nodiscard]] Result<std::map<Seq, detail::Node>> find_meetings(const detail::EventSource& history,
                                                                const Survey& survey);

}  // namespace waymark::replay
