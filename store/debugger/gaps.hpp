#pragma once

#include <string>

#include "migrate/timeline.hpp"
#include "store/debugger/report.hpp"

namespace waymark::detail {

/// "Events 10 to 20 are missing."
[[nodiscard]] std::string lost_text(const Gap& lost, bool is_trimmed = false);
/// The same for all of a stretch, with what else that hides.
[[nodiscard]] std::string gap_text(const Skipped& skipped);
/// The stretch that holds event `seq`, or null.
[[nodiscard]] const Skipped* gap_at(const Timeline& timeline, Seq seq);
/// The note of the last trimmed stretch up to event `until`, or null. It speaks of all before it too.
[[nodiscard]] const TrimNote* trim_note_until(const Timeline& timeline, Seq until);
/// When that says a goal was completed, or null.
[[nodiscard]] const TrimNote::Completion* trimmed_completion(const Timeline& timeline, Seq until, Ordinal goal);

/// Ends an answer about the history up to event `until` with what it could not read, and adds `gaps` to its JSON.
void add_gaps(const Timeline& timeline, Seq until, Report& report);

}  // namespace waymark::detail
