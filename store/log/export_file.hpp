#pragma once

#include "store/log/stored_history.hpp"
#include "store/platform/disk.hpp"

namespace waymark::detail {

/// Writes a history as `file`, which is replaced atomically, and removes the drafts that killed exports left beside
/// it. It gets the permissions of `model`, or else keeps its own. Throws `Failure`.
void export_history(const StoredHistory& history, const Path& file, Disk& disk, const Path& model = {});
/// The same for text, such as a save code.
void export_text(std::string_view text, const Path& file, Disk& disk);

}  // namespace waymark::detail
