#pragma once

#include "store/log/stored_history.hpp"
#include "store/platform/disk.hpp"

namespace waymark::detail {

/// Writes a history as `file`, which is replaced atomically, and removes the drafts that killed exports left beside
/// it. Throws `Failure`.
void export_history(const StoredHistory& history, const Path& file, Disk& disk);

/// "120-2a3fb2bf0b5adb7c.waymark". It depends only on the history, so keeping the same one twice makes one file.
[[nodiscard]] std::string file_name_for(const Head& head);

}  // namespace waymark::detail
