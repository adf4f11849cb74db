#include "events/codec/record.hpp"

#include <xxhash.h>

#include "events/codec/bytes.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t kind_at = 3;
constexpr std::size_t size_at = 4;
constexpr std::size_t seq_at = 8;
constexpr std::size_t checksum_at = 16;
constexpr std::size_t signature_bytes = 8;

std::uint64_t checksum_of(std::string_view record) {
    const std::string_view message = record.substr(Frame::bytes);
    return XXH3_64bits_withSeed(message.data(), message.size(), XXH3_64bits(record.data(), checksum_at));
}

std::string_view signature_of(FileKind kind) {
    if (kind == FileKind::tail) return "\x89WAYTAIL";
    return kind == FileKind::history ? "\x89WAYMARK" : "\x89WAYWITN";
}

const char* name_of(RecordKind kind) {
    switch (kind) {
        case RecordKind::chunk: return "a chunk of events";
        case RecordKind::run: return "the open run of income";
        case RecordKind::snapshot: return "a snapshot";
        case RecordKind::head: return "the record of where the history ends";
        case RecordKind::witness: return "its record";
    }
    return nullptr;
}

}  // namespace

std::string make_record(RecordKind kind, Seq seq, std::string_view message) {
    std::string record(Frame::mark);
    record.reserve(Frame::bytes + message.size());
    record.resize(Frame::bytes);
    record.append(message);
    record[kind_at] = static_cast<char>(kind);
    store(&record[size_at], static_cast<std::uint32_t>(record.size()));
    store(&record[seq_at], seq);
    store(&record[checksum_at], checksum_of(record));
    return record;
}

std::optional<Frame> peek_frame(std::string_view bytes) {
    if (bytes.size() < Frame::bytes || !bytes.starts_with(Frame::mark)) return std::nullopt;
    const Frame frame{static_cast<RecordKind>(bytes[kind_at]), load<std::uint32_t>(&bytes[size_at]),
                      load<Seq>(&bytes[seq_at])};
    const bool plausible = name_of(frame.kind) != nullptr && frame.size > Frame::bytes && frame.size % 8 == 0 &&
                           frame.size <= limits::record_bytes && frame.seq <= limits::seq;
    return plausible ? std::optional(frame) : std::nullopt;
}

bool is_intact(std::string_view record) {
    const auto frame = peek_frame(record);
    if (!frame || frame->size != record.size()) return false;
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    return true;  // A stranger can forge a checksum, so the fuzzers must get past it too.
#else
    return load<std::uint64_t>(&record[checksum_at]) == checksum_of(record);
#endif
}

Frame check_record(std::string_view record, RecordKind kind) {
    const auto frame = peek_frame(record);
    if (frame && frame->kind == kind && is_intact(record)) return *frame;
    throw_error(ErrorCode::damaged,
                name_of(kind) + std::string(record.empty() ? " is missing" : " fails its checksum"));
}

std::string file_header(FileKind kind, std::uint32_t format) {
    std::string header(signature_of(kind));
    header.resize(file_header_bytes);
    store(&header[signature_bytes], format);
    store(&header[signature_bytes + sizeof format], ~format);
    return header;
}

bool has_signature(std::string_view bytes, FileKind kind) { return bytes.starts_with(signature_of(kind)); }

void check_file_header(std::string_view bytes, FileKind kind) {
    check_format(bytes.size() >= file_header_bytes, "its header is cut short");
    const auto format = load<std::uint32_t>(&bytes[signature_bytes]);
    check_format(bytes.starts_with(file_header(kind, format)), "its header is unreadable");
    check_format_version(format);
}

void check_format_version(std::uint32_t format) {
    check_format(format != 0, "a record has no format number");
    if (format <= format_version) return;
    throw_error(ErrorCode::newer_format, "it is in save format " + std::to_string(format) +
                                             ", and this version of Waymark reads up to " +
                                             std::to_string(format_version));
}

}  // namespace waymark::detail
