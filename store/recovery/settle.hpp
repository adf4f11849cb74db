#pragma once

#include "store/log/backend.hpp"

/// The one way in which opening, repairing and importing put a save in order. Everything throws `Failure`.
namespace waymark::detail {

/// What settling may go on without. If more is gone, it fails as `damaged` and changes nothing.
enum class Loss {
    none,
    old_events,  ///< Those that a save which opens has already lost.
    any,
};

struct Settling {
    Loss loss = Loss::any;
    AtGap at_gap = AtGap::keep_present;
    /// One more copy of the history, or of a part of it. Should it be a fork, that is the caller's to decide.
    const Records* spare = nullptr;
    bool gathers = true;
};

/// Takes the lock of a save that may have its history replaced. An earlier replacement, killed at its last step,
/// would look done and yet be undone by a power cut, so that step is finished first.
[[nodiscard]] Lock lock_for_replacing(const Backend& save);

/// Links the intact records of the save's files, rescue files and conflicted copies into histories, gives the save the
/// one that is to be played, and sets the rest aside. A sound save that nothing else claims to be is left alone.
/// The caller holds the lock, if there is a save.
[[nodiscard]] RepairReport settle(const Backend& save, const Settling& how);
/// The same under a lock of its own.
[[nodiscard]] RepairReport repair_save(const Backend& save, const Settling& how = {});

/// Says that the save's files are kept in `kept`, for the commits that follow an unreadable one. Not if that is empty.
void report_cut_off(const Path& save, const Path& kept, RepairReport& report);

/// Exports a history among what the save has set aside, and returns the file.
Path keep_history(const Backend& save, const StoredHistory& history, std::string_view kind = "fork");
/// Whether `keep_history` has kept it as a fork.
[[nodiscard]] bool is_kept(const Backend& save, const StoredHistory& history);

}  // namespace waymark::detail
