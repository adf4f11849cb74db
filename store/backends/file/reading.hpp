#pragma once

#include "store/backends/file/one_file.hpp"
#include "store/log/record_file.hpp"

namespace waymark::detail {

/// What the files of a one-file save hold, taken together.
struct FileReading {
    /// Either may be null.
    std::shared_ptr<const File> file;
    std::shared_ptr<const File> copy;
    /// The history that counts. Unless there is a conflict, its packed part is in `file`.
    RecordFile history;
    bool has_tail = false;
    /// How much of the tail the history includes.
    std::uint64_t tail_bytes = 0;
    /// How much of the second copy is synced, and part of the history.
    CopyMark copied;
    /// Unless it is empty, it says what beside the file holds play that the file lacks.
    std::string conflict;
    /// Whether the copy or the tail has events that the history lacks, though none that could be played on from.
    bool drops_events = false;
    /// Whether some of those lie in a part of the tail that cannot be followed, and so may be play.
    bool tail_hides_events = false;
    bool has_damage = false;
};

/// Whether the file has later events than the tail, from that byte on. It gets a commit only once the tail has synced
/// it, so then the tail is damaged, and not merely torn.
[[nodiscard]] bool outruns_tail(const File& file, std::uint64_t from, const Head& end_of_tail);

/// Changes nothing, and works beside a writer. Throws `Failure`.
[[nodiscard]] FileReading read_files(const OneFile& save);

}  // namespace waymark::detail
