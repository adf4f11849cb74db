#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <waymark/ids.hpp>

/// Everything in a save is a record: a checksummed frame around one Cap'n Proto message. A record has the same bytes
/// in the database, the second copy and an export.
namespace waymark::detail {

/// The latest that this release reads. A save stays in the earliest format that can hold it.
inline constexpr std::uint32_t format_version = 3;

/// The first that can be trimmed.
inline constexpr std::uint32_t trimmed_format = 3;

namespace limits {
inline constexpr std::size_t chunk_events = std::size_t{1} << 20U;
/// A chunk's texts or a snapshot, once decompressed.
inline constexpr std::size_t unpacked_bytes = std::size_t{128} << 20U;
inline constexpr std::size_t record_bytes = std::size_t{192} << 20U;
inline constexpr std::size_t records_in_file = 2'000'000;
inline constexpr std::uint64_t file_bytes = std::uint64_t{64} << 30U;
inline constexpr std::uint64_t write_ahead_bytes = std::uint64_t{512} << 20U;
/// A save code, as text and once unpacked.
inline constexpr std::size_t code_bytes = std::size_t{16} << 20U;
inline constexpr Seq seq = (Seq{1} << 53U) - 1;
}  // namespace limits

enum class RecordKind : char { chunk = 'c', run = 'r', snapshot = 's', head = 'h', witness = 'w' };

struct Frame {
    static constexpr std::size_t bytes = 24;
    static constexpr std::string_view mark = "\xF7WM";

    RecordKind kind = RecordKind::chunk;
    /// Of the whole record.
    std::size_t size = 0;
    /// The last event that the record holds or reflects.
    Seq seq = 0;
};

[[nodiscard]] std::string make_record(RecordKind kind, Seq seq, std::string_view message);
/// The frame that `bytes` start with, if it looks like one. Its checksum is not tested.
[[nodiscard]] std::optional<Frame> peek_frame(std::string_view bytes);
/// Whether `record` is exactly one record, with the right checksum.
[[nodiscard]] bool is_intact(std::string_view record);
/// The frame of an intact record of that kind. Throws `Failure` for anything else.
Frame check_record(std::string_view record, RecordKind kind);

enum class FileKind { history, witness, tail };
inline constexpr std::size_t file_header_bytes = 16;

[[nodiscard]] std::string file_header(FileKind kind, std::uint32_t format = 1);
/// Whether `bytes` start like such a file, of any format.
[[nodiscard]] bool has_signature(std::string_view bytes, FileKind kind);
/// Throws `Failure` unless `bytes` start with a header that this release can read.
void check_file_header(std::string_view bytes, FileKind kind);
/// Throws `Failure` unless this release can read that format.
void check_format_version(std::uint32_t format);

}  // namespace waymark::detail
