#include "store/log/records.hpp"

#include <algorithm>

#include "events/codec/failure.hpp"
#include "store/log/snapshot.hpp"

namespace waymark::detail {

void each_record(const Records& records, Seq after, const RecordVisitor& visit) {
    const Head& head = records.head();
    Seq may_lack = head.missing;
    const auto reach = [&](Seq seq) {
        if (seq < after || seq - after > may_lack) events_missing(after);
        may_lack -= seq - after;
        after = seq;
    };
    std::string snapshot = records.snapshot_after(after);
    const auto visit_snapshots = [&](Seq until) {
        while (!snapshot.empty() && check_record(snapshot, RecordKind::snapshot).seq <= until) {
            reach(peek_frame(snapshot)->seq);
            if (!visit(snapshot)) return false;
            snapshot = records.snapshot_after(after);
        }
        return true;
    };

    ColumnUnpacker unpacker;
    Columns columns;
    bool going = true;
    records.each_chunk(after, [&](std::string_view chunk) {
        unpack_chunk(chunk, RecordKind::chunk, unpacker, columns);
        going = visit_snapshots(columns.before.seq);
        if (!going) return false;
        reach(columns.before.seq);
        after = columns.after.seq;
        going = visit(chunk) && visit_snapshots(after);
        return going;
    });
    if (!going || !visit_snapshots(head.packed)) return;
    if (after != head.sealed) events_missing(after);
    if (head.last.seq > head.sealed) {
        const std::string run = records.run();
        check_record(run, RecordKind::run);
        if (!visit(run)) return;
    }
    visit(encode_head(head));
}

std::vector<SyncMark> marks_after(const Chunks& chunks, Seq after) {
    std::vector<SyncMark> marks;
    chunks.each_chunk(after, [&](std::string_view chunk) {
        std::ranges::copy(marks_in(chunk), std::back_inserter(marks));
        return true;
    });
    return marks;
}

std::string part_of_chunk(std::string_view chunk, Seq after, Seq until) {
    const Chunk whole = decode_chunk(chunk, RecordKind::chunk);
    const auto events = std::span(whole.batch.events).subspan(after - whole.before.seq, until - after);
    return ChunkEncoder().encode(RecordKind::chunk, {after, whole.hash_at(after)}, whole.hash_at(until), events,
                                 whole.batch.texts, whole.format, marks_in(chunk));
}

Extent extent_of(std::string_view record) {
    const auto frame = peek_frame(record);
    if (frame && frame->kind == RecordKind::snapshot) {
        const Position at = snapshot_position(record);
        return {at, at, snapshot_time(record)};
    }
    ColumnUnpacker unpacker;
    Columns columns;
    unpack_chunk(record, frame && frame->kind == RecordKind::run ? RecordKind::run : RecordKind::chunk, unpacker,
                 columns);
    return {columns.before, columns.after, columns.start_time};
}

void events_missing(Seq seq) {
    throw_error(ErrorCode::damaged, "the history breaks off after event " + std::to_string(seq));
}

}  // namespace waymark::detail
