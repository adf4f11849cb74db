#pragma once

#include <memory>

#include "store/log/packed_file.hpp"
#include "store/log/recent_records.hpp"

/// History files: exports, second copies and one-file saves. Everything throws `Failure`.
namespace waymark::detail {

struct RecordFile {
    std::shared_ptr<const PackedFile> packed;
    /// All of the history.
    std::shared_ptr<RecentRecords> records;
};

/// Reads the records after the packed ones, and little else.
[[nodiscard]] RecordFile read_record_file(std::shared_ptr<const File> file);

/// Tests the checksums in the part of a history file that is synced. Beyond it, a file that is being written may be in
/// any state.
void check_packed_part(const File& file, CopyMark synced);

/// Removes the intact records that `bytes` start with, up to and with a head. Empty if they break off before one.
[[nodiscard]] std::vector<std::string> take_commit(std::string_view& bytes);

/// Writes a whole history to an empty file.
void write_record_file(const Records& records, File& file);
/// The bytes of such a file, and the history in them.
[[nodiscard]] std::string file_bytes_of(const Records& records);
[[nodiscard]] std::shared_ptr<const Records> records_in(std::string bytes);

}  // namespace waymark::detail
