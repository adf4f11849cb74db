#pragma once

#include <optional>
#include <string>
#include <vector>

#include "events/codec/head.hpp"
#include "store/platform/files.hpp"

/// The write-ahead log of a one-file save: a witness record, then commits. The first commit is the end of the history
/// as the last checkpoint left it. Everything throws `Failure`.
namespace waymark::detail {

struct Tail {
    /// How much of the second copy is synced.
    CopyMark copied;
    /// Each as its records, with the head last.
    std::vector<std::vector<std::string>> commits;
    std::vector<Head> heads;
    /// Where the last of them ends. What follows is padding, or a commit that was torn.
    std::uint64_t bytes = 0;
};

/// Nothing if not even its first commit is whole.
[[nodiscard]] std::optional<Tail> read_tail(const File& file);

class TailWriter {
public:
    /// Goes on after the first `bytes` of the file, which is created if it is missing.
    TailWriter(Disk& disk, const Path& path, std::uint64_t bytes);

    /// The bytes that a new tail starts with.
    [[nodiscard]] static std::string start(const Head& head, CopyMark copied, const std::vector<std::string>& end);
    /// Adds bytes after those that were written since the last `keep` or `start_over`.
    void write(std::string_view bytes);
    void sync();
    void keep() { size_ = end_; }
    /// After a failure, which may have lost any write that was not synced.
    void start_over() { end_ = size_; }
    /// Of what is kept.
    [[nodiscard]] std::uint64_t size() const { return size_; }

private:
    Disk& disk_;
    Path folder_;
    PaddedFile file_;
    std::uint64_t size_;
    std::uint64_t end_;
    bool name_is_synced_ = false;
};

}  // namespace waymark::detail
