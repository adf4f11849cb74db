#pragma once

#include <waymark/safekeeping.hpp>

#include "store/backends/rocks/folder.hpp"

/// What is behind the functions of <waymark/safekeeping.hpp>, on any `Storage`. Everything throws `Failure`.
namespace waymark::detail {

[[nodiscard]] SaveSummary summary_of(const Head& head);

/// Replays a history while testing all that its records claim, and returns the final state.
[[nodiscard]] State check_history(const StoredHistory& history);
/// Of a folder that holds a save.
[[nodiscard]] VerifyReport examine(const Folder& folder);

[[nodiscard]] RepairReport repair_folder(const Folder& folder);

void export_history(const StoredHistory& history, const Path& file, Disk& disk);

[[nodiscard]] Comparison compare_histories(const StoredHistory& file, const StoredHistory& save);
[[nodiscard]] ImportReport import_history(const StoredHistory& file, const Folder& folder, Keep keep);

}  // namespace waymark::detail
