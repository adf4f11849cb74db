#include "store/log/record_file.hpp"

#include "store/log/record_search.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {

RecordFile read_record_file(std::shared_ptr<const File> file) {
    check_file_header(file->read(0, file_header_bytes), FileKind::history);
    const std::uint64_t size = file->size();
    if (size > limits::file_bytes) throw_error(ErrorCode::too_large, "it is larger than a save may be");
    const auto head = final_head(*file);
    check_format(head.has_value(), "its end is missing or unreadable");

    const Split split = split_after(*file, head->packed, size);
    if (const Seq reached = split.last.empty() ? 0 : peek_frame(split.last)->seq; reached != head->packed) {
        events_missing(reached);
    }
    check_format(split.last_end < size && size - split.last_end <= limits::write_ahead_bytes,
                 "its records do not end where they should");
    const std::string bytes = file->read(split.last_end, size - split.last_end);
    std::string_view rest = bytes;
    auto end = take_commit(rest);
    if (end.empty() || !rest.empty()) {
        throw_error(ErrorCode::damaged, "the record at byte " + std::to_string(size - rest.size()) + " is unreadable");
    }
    auto packed = std::make_shared<PackedFile>(std::move(file), CopyMark{head->packed, split.last_end});
    auto records = std::make_shared<RecentRecords>(packed, head->packed);
    records->add(std::move(end));
    return {std::move(packed), std::move(records)};
}

void check_packed_part(const File& file, CopyMark synced) {
    if (synced.bytes == 0) return;
    check_file_header(file.read(0, file_header_bytes), FileKind::history);
    for (std::uint64_t offset = file_header_bytes; offset < synced.bytes;) {
        const auto frame = peek_frame(file.read(offset, Frame::bytes));
        if (!frame || !is_intact(file.read(offset, frame->size))) {
            throw_error(ErrorCode::damaged, "the record at byte " + std::to_string(offset) + " fails its checksum");
        }
        offset += frame->size;
    }
}

std::vector<std::string> take_commit(std::string_view& bytes) {
    std::vector<std::string> records;
    while (const auto frame = peek_frame(bytes)) {
        if (!is_intact(bytes.substr(0, frame->size)) || records.size() == limits::records_in_file) break;
        records.emplace_back(bytes.substr(0, frame->size));
        bytes.remove_prefix(frame->size);
        if (frame->kind == RecordKind::head) return records;
    }
    return {};
}

void write_record_file(const Records& records, File& file) {
    file.write(0, file_header(FileKind::history, records.head().format));
    std::uint64_t offset = file_header_bytes;
    each_record(records, 0, [&](std::string_view record) {
        file.write(std::exchange(offset, offset + record.size()), record);
        return true;
    });
}

std::string file_bytes_of(const Records& records) {
    MemoryFile file;
    write_record_file(records, file);
    return std::move(file.bytes);
}

std::shared_ptr<const Records> records_in(std::string bytes) {
    return read_record_file(std::make_shared<MemoryFile>(std::move(bytes))).records;
}

}  // namespace waymark::detail
