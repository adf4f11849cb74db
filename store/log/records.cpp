#include "store/log/records.hpp"

#include "events/codec/failure.hpp"

namespace waymark::detail {

void each_record(const Records& records, Seq after, const RecordVisitor& visit) {
    ColumnUnpacker unpacker;
    Columns columns;
    std::string snapshot = records.snapshot_after(after);
    bool going = true;
    records.each_chunk(after, [&](std::string_view chunk) {
        unpack_chunk(chunk, RecordKind::chunk, unpacker, columns);
        if (columns.before.seq != after) events_missing(after);
        after = columns.after.seq;
        going = visit(chunk);
        if (going && !snapshot.empty() && check_record(snapshot, RecordKind::snapshot).seq == after) {
            going = visit(snapshot);
            snapshot = records.snapshot_after(after);
        }
        return going;
    });
    if (!going) return;
    const Head& head = records.head();
    if (after != head.sealed) events_missing(after);
    if (head.last.seq > head.sealed) {
        const std::string run = records.run();
        check_record(run, RecordKind::run);
        if (!visit(run)) return;
    }
    visit(encode_head(head));
}

void events_missing(Seq seq) {
    throw_error(ErrorCode::damaged, "the history breaks off after event " + std::to_string(seq));
}

}  // namespace waymark::detail
