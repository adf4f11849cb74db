#pragma once

#include <waymark/safekeeping.hpp>

#include "store/log/backend.hpp"

/// What is behind the functions of <waymark/safekeeping.hpp>, on any `Storage`. Everything throws `Failure`.
namespace waymark::detail {

[[nodiscard]] SaveSummary summary_of(const Head& head);

/// Replays a history while testing all that its records claim, and returns the final state.
[[nodiscard]] State check_history(const StoredHistory& history);
[[nodiscard]] VerifyReport examine(const Backend& save);

/// Takes the lock of a save that may have its history replaced. An earlier replacement, killed at its last step,
/// would look done and yet be undone by a power cut, so that step is finished first.
[[nodiscard]] Lock lock_for_replacing(const Backend& save);

[[nodiscard]] RepairReport repair_save(const Backend& save);

void export_history(const StoredHistory& history, const Path& file, Disk& disk);

[[nodiscard]] Comparison compare_histories(const StoredHistory& file, const StoredHistory& save);
[[nodiscard]] ImportReport import_history(const StoredHistory& file, const Backend& save, Keep keep);

}  // namespace waymark::detail
