#include "store/log/record_file.hpp"

#include <algorithm>

#include "projections/text/node.hpp"
#include "store/platform/files.hpp"

namespace waymark::detail {

RecordFile::RecordFile(std::unique_ptr<File> file) : file_(std::move(file)) {
    check_file_header(file_->read(0, file_header_bytes), FileKind::history);
    const std::uint64_t end = file_->size();
    if (end > limits::file_bytes) throw_error(ErrorCode::too_large, "it is larger than a save may be");
    check_format(final_head(*file_).has_value(), "its end is missing or unreadable");

    for (std::uint64_t offset = file_header_bytes;;) {
        const auto frame = peek_frame(file_->read(offset, Frame::bytes));
        if (!frame || frame->size > end - offset) {
            throw_error(ErrorCode::damaged, "there is no record at byte " + std::to_string(offset));
        }
        constexpr std::uint64_t offset_mask = limits::file_bytes - 1;
        constexpr std::uint64_t size_mask = (std::uint64_t{1} << 28U) - 1;
        const Place place{frame->seq, offset & offset_mask, frame->size & size_mask};
        offset += frame->size;
        if (offset == end) {
            head_ = decode_head(read(place));
            break;
        }
        note(frame->kind, place);
    }
    check_format(
        !chunks_.empty() && chunks_.back().seq == head_.sealed && run_.has_value() == (head_.last.seq > head_.sealed),
        "its records do not end where they should");
}

void RecordFile::note(RecordKind kind, Place place) {
    if (chunks_.size() + snapshots_.size() >= limits::records_in_file) {
        throw_error(ErrorCode::too_large, "it has more records than a save may have");
    }
    const auto reach = [](const std::vector<Place>& places) { return places.empty() ? 0 : places.back().seq; };
    const bool in_order = kind == RecordKind::snapshot ? place.seq == reach(chunks_) && place.seq > reach(snapshots_)
                                                       : place.seq > reach(chunks_);
    check_format(in_order && !run_ && kind != RecordKind::head && kind != RecordKind::witness,
                 "its records are out of order");
    if (kind == RecordKind::run) {
        run_ = place;
    } else {
        (kind == RecordKind::chunk ? chunks_ : snapshots_).push_back(place);
    }
}

void RecordFile::each_chunk(Seq after, const RecordVisitor& visit) const {
    auto place = std::ranges::upper_bound(chunks_, after, {}, &Place::seq);
    while (place != chunks_.end() && visit(read(*place))) ++place;
}

std::string RecordFile::snapshot_until(Seq seq) const {
    const auto next = std::ranges::upper_bound(snapshots_, seq, {}, &Place::seq);
    return next == snapshots_.begin() ? "" : read(*std::prev(next));
}

std::string RecordFile::snapshot_after(Seq seq) const {
    const auto next = std::ranges::upper_bound(snapshots_, seq, {}, &Place::seq);
    return next == snapshots_.end() ? "" : read(*next);
}

std::shared_ptr<const Records> read_export(const Path& path, const Storage& storage) {
    auto file = storage.disk->open(anchored(path), Access::read);
    const std::string start = file->read(0, file_header_bytes);
    // A power cut or a broken download may have wiped its start. Its end still shows what it was.
    const bool wiped = start.find_first_not_of('\0') == start.npos || file_header(FileKind::history).starts_with(start);
    if (!has_signature(start, FileKind::history) && !wiped && !final_head(*file)) {
        throw_error(ErrorCode::invalid_input,
                    in_quotes(path.string()) + " is neither a save folder nor an exported save");
    }
    return std::make_shared<RecordFile>(std::move(file));
}

std::optional<Head> final_head(const File& file) {
    const std::uint64_t size = file.size();
    const std::string end = file.read(size - std::min<std::uint64_t>(size, head_record_bytes), head_record_bytes);
    for (auto at = end.find(Frame::mark); at != std::string::npos; at = end.find(Frame::mark, at + 1)) {
        const std::string_view record = std::string_view(end).substr(at);
        if (!is_intact(record)) continue;
        if (auto head = guarded([&] { return decode_head(record); })) return *head;
    }
    return std::nullopt;
}

void write_record_file(const Records& records, File& file) {
    file.write(0, file_header(FileKind::history));
    std::uint64_t offset = file_header_bytes;
    each_record(records, 0, [&](std::string_view record) {
        file.write(std::exchange(offset, offset + record.size()), record);
        return true;
    });
}

}  // namespace waymark::detail
