#pragma once

#include <functional>
#include <optional>

#include "events/codec/head.hpp"
#include "store/platform/disk.hpp"

/// Finding records in a file by their frames and checksums, whatever lies between them. Everything throws `Failure`.
namespace waymark::detail {

/// Visits the intact records that start in a range of bytes, until `visit` returns false.
void each_intact_record(const File& file, std::uint64_t from, std::uint64_t until,
                        const std::function<bool(std::uint64_t offset, std::string_view record)>& visit);

/// The head that a file ends with, if it does, without reading the rest.
[[nodiscard]] std::optional<Head> final_head(const File& file);

/// The place in a history file where its chunks and snapshots pass some event.
struct Split {
    /// The last intact one up to that event, if any, and where it ends.
    std::string last;
    std::uint64_t last_end = file_header_bytes;
    /// Where the next intact record starts.
    std::uint64_t next = 0;
};

/// Bisects the first `size` bytes.
[[nodiscard]] Split split_after(const File& file, Seq seq, std::uint64_t size);

}  // namespace waymark::detail
