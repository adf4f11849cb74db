#pragma once

#include "store/backends/rocks/folder.hpp"
#include "store/log/archive.hpp"

/// Writing a whole history at once, in bounded memory. If that is interrupted, the folder holds what it held before
/// or all of the new history.
namespace waymark::detail {

/// Creates a save with the events of `source` up to the end of the action that holds event `until`. The folder must
/// be missing or empty.
[[nodiscard]] Status write_prefix(const Archive& source, Seq until, const std::filesystem::path& folder);

/// A history to be written.
struct NewHistory {
    const EventSource& events;
    /// The events after this one are the open run.
    Seq sealed;
    std::int64_t written_at;
    Seq until = ~Seq{0};
};

// The rest throws `Failure`.

/// Creates the folder and its parents, if need be. Returns with the lock held; `lock` is it, if the caller has it.
FolderLock create_save(const Folder& folder, const NewHistory& draft, FolderLock lock = {});

/// Takes the lock of a save that may have its history replaced. An earlier replacement, killed at its last step,
/// would look done and yet be undone by a power cut, so that step is finished first.
[[nodiscard]] FolderLock lock_for_replacing(const Folder& folder);

enum class Replaced { set_aside, removed };

/// Gives a save, whose lock the caller holds, another history. Returns the new generation.
std::uint32_t replace_history(const Folder& folder, const NewHistory& draft, Replaced old_files);

}  // namespace waymark::detail
