#pragma once

#include <waymark/safekeeping.hpp>

#include "store/log/folder.hpp"

/// What is behind the functions of <waymark/safekeeping.hpp>, on any `Storage`. Everything throws `Failure`.
namespace waymark::detail {

[[nodiscard]] SaveSummary summary_of(const Head& head);

/// Replays a history while testing all that its records claim, and returns the final state.
[[nodiscard]] State check_history(const History& history);
/// Of a folder that holds a save.
[[nodiscard]] VerifyReport examine(const Folder& folder);

[[nodiscard]] RepairReport repair_folder(const Folder& folder);

void export_history(const History& history, const Path& file, Disk& disk);

[[nodiscard]] Comparison compare_histories(const History& file, const History& save);
[[nodiscard]] ImportReport import_history(const History& file, const Folder& folder, Keep keep);

}  // namespace waymark::detail
