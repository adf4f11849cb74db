#include "store/log/packed_file.hpp"

#include <algorithm>

#include "store/log/record_search.hpp"

namespace waymark::detail {

std::shared_ptr<const PackedFile> PackedFile::up_to(std::shared_ptr<const File> file, Position end) {
    const Status header = guarded([&] { check_file_header(file->read(0, file_header_bytes), FileKind::history); });
    if (!header && header.error().code == ErrorCode::damaged) return nullptr;
    or_throw(header);
    const Split split = split_after(*file, end.seq, file->size());
    if ((split.last.empty() ? Position{} : extent_of(split.last).after) != end) return nullptr;
    return std::make_shared<PackedFile>(std::move(file), CopyMark{end.seq, split.last_end});
}

Frame PackedFile::frame_at(std::uint64_t offset) const {
    const auto frame = peek_frame(file_->read(offset, Frame::bytes));
    if (frame && frame->size <= end_.bytes - offset) return *frame;
    throw_error(ErrorCode::damaged, "there is no record at byte " + std::to_string(offset));
}

void PackedFile::each_chunk(Seq after, const RecordVisitor& visit) const {
    if (after >= end_.seq) return;
    for (auto offset = after == 0 ? file_header_bytes : split_after(*file_, after, end_.bytes).next;
         offset < end_.bytes;) {
        const Frame frame = frame_at(offset);
        if (frame.kind != RecordKind::snapshot && !visit(file_->read(offset, frame.size))) return;
        offset += frame.size;
    }
}

const std::vector<PackedFile::Place>& PackedFile::snapshots() const {
    const std::lock_guard lock(mutex_);
    if (snapshots_) return *snapshots_;
    std::vector<Place> found;
    Frame last;
    for (std::uint64_t offset = file_header_bytes, count = 1; offset < end_.bytes; offset += last.size, ++count) {
        if (count > limits::records_in_file)
            throw_error(ErrorCode::too_large, "it has more records than a save may have");
        const Frame frame = frame_at(offset);
        const bool is_snapshot = frame.kind == RecordKind::snapshot;
        const bool ends_chunk = is_snapshot && last.kind == RecordKind::chunk && frame.seq == last.seq;
        check_format((is_snapshot || frame.kind == RecordKind::chunk) && (frame.seq > last.seq || ends_chunk),
                     "its records are out of order");
        if (is_snapshot) found.push_back({frame.seq, offset});
        last = frame;
    }
    return snapshots_.emplace(std::move(found));
}

std::string PackedFile::snapshot_until(Seq seq) const {
    std::string last = split_after(*file_, seq, end_.bytes).last;
    if (last.empty() || peek_frame(last)->kind == RecordKind::snapshot) return last;
    const auto next = std::ranges::upper_bound(snapshots(), seq, {}, &Place::seq);
    return next == snapshots().begin() ? "" : record_at(std::prev(next)->offset);
}

std::string PackedFile::snapshot_after(Seq seq) const {
    if (seq >= end_.seq) return {};
    const auto next = std::ranges::upper_bound(snapshots(), seq, {}, &Place::seq);
    return next == snapshots().end() ? "" : record_at(next->offset);
}

}  // namespace waymark::detail
