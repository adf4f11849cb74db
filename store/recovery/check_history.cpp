#include "projections/state/apply.hpp"
#include "store/log/snapshot.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark::detail {
namespace {

class Replay {
public:
    explicit Replay(const Records& records) : records_(records), closing_(records.closing_snapshot()) {
        if (!closing_.empty()) closing_seq_ = check_record(closing_, RecordKind::snapshot).seq;
    }

    State run() && {
        each_record(records_, 0, [&](std::string_view record) {
            const Frame frame = *peek_frame(record);
            if (frame.kind == RecordKind::snapshot) {
                compare(record, hash_);
                last_snapshot_ = frame.seq;
            } else if (frame.kind != RecordKind::head) {
                take(decode_chunk(record, frame.kind));
            }
            return true;
        });
        const Head& head = records_.head();
        check_format(head.last == Position{state_.seq, hash_} && head.time == state_.time && state_.rules != nullptr,
                     "the history does not end as its head says");
        check_format(records_.snapshot_after(last_snapshot_).empty() && closing_seq_ <= head.sealed,
                     "a snapshot is out of place");
        return std::move(state_);
    }

private:
    void take(const Chunk& chunk) {
        if (chunk.before != Position{state_.seq, hash_}) events_missing(state_.seq);
        std::span events{chunk.batch.events};
        check_format(events.front().time >= state_.time, "an event's time is out of order");
        // Merging may have moved the end of the chunk that the closing snapshot was taken at.
        if (closing_seq_ > state_.seq && closing_seq_ <= chunk.after.seq) {
            const std::size_t count = closing_seq_ - state_.seq;
            or_throw(fold(state_, events.first(count), chunk.batch.texts));
            compare(closing_, chunk.hash_at(closing_seq_));
            events = events.subspan(count);
        }
        or_throw(fold(state_, events, chunk.batch.texts));
        hash_ = chunk.after.hash;
    }

    /// Both are encoded afresh, because another release may compress differently.
    void compare(std::string_view record, HistoryHash hash) const {
        const Snapshot snapshot = decode_snapshot(record);
        if (encode_snapshot(snapshot.state, snapshot.hash) == encode_snapshot(state_, hash)) return;
        throw_error(ErrorCode::damaged,
                    "the snapshot at event " + std::to_string(state_.seq) + " is not the state that the events give");
    }

    const Records& records_;
    std::string closing_;
    Seq closing_seq_ = 0;
    Seq last_snapshot_ = 0;
    State state_;
    HistoryHash hash_ = 0;
};

}  // namespace

State check_history(const StoredHistory& history) { return Replay(history.records()).run(); }

}  // namespace waymark::detail
