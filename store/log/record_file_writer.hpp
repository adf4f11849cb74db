#pragma once

#include <memory>

#include "store/log/packer.hpp"
#include "store/log/records.hpp"

namespace waymark::detail {

/// Keeps a history file in step with a log. Packed records are only
/// ever appended; the loose chunks, the run and the head after them are rewritten as they change.
/// After a `Failure` it starts again from what was last synced.
class RecordFileWriter {
public:
    RecordFileWriter(Disk& disk, Path path, CopyMark synced) : disk_(disk), path_(std::move(path)), synced_(synced) {}

    /// Call once `log` has synced `commits`. If the file is behind, it catches up by a bounded step.
    void follow(std::span<const Commit> commits, const Records& log);
    /// Catches up altogether, and syncs.
    void complete(const Records& log);
    void sync();
    /// For a new file that has been given every commit from the first, and so needs no log.
    void extend(const Commit& commit);

    /// Whether the file holds the last commit.
    [[nodiscard]] bool in_step() const { return in_step_; }
    [[nodiscard]] CopyMark synced() const { return synced_; }
    [[nodiscard]] std::uint64_t unsynced_bytes() const { return file_ ? packed_.bytes - synced_.bytes : 0; }

private:
    template <class Work>
    void attempt(Work work);
    void open();
    void append(const Commit& commit);
    void catch_up(const Records& log, std::uint64_t budget);
    void end_at(std::uint64_t size, std::uint32_t format);

    Disk& disk_;
    Path path_;
    CopyMark synced_;
    std::unique_ptr<File> file_;
    CopyMark packed_;
    bool in_step_ = false;
    /// What its header is known to say.
    std::uint32_t format_ = 0;
    /// These two mean something only while it is in step.
    std::uint64_t loose_end_ = 0;
    std::uint64_t size_ = 0;
};

}  // namespace waymark::detail
