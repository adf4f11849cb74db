#include "projections/state/apply.hpp"
#include "store/log/snapshot.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark::detail {
namespace {

/// After a gap the state is unknown until the next snapshot, and only the chunks' hashes can be tested.
class Replay {
public:
    explicit Replay(const StoredHistory& history) : history_(history), closing_(history.records().closing_snapshot()) {
        if (!closing_.empty()) closing_seq_ = check_record(closing_, RecordKind::snapshot).seq;
    }

    Replayed run() && {
        each_record(history_.records(), 0, [&](std::string_view record) {
            const Frame frame = *peek_frame(record);
            if (frame.kind == RecordKind::snapshot) {
                take_snapshot(record);
            } else if (frame.kind != RecordKind::head) {
                take(decode_chunk(record, frame.kind));
            }
            return true;
        });
        const Head& head = history_.head();
        check_format(head.last == at_ && is_known_ && head.time == state_.time && state_.rules != nullptr &&
                         head.missing == missing_,
                     "the history does not end as its head says");
        check_format(history_.records().snapshot_after(last_snapshot_).empty() && closing_seq_ <= head.sealed,
                     "a snapshot is out of place");
        (void)history_.trimmed_marks();
        return {std::move(state_), std::move(gaps_)};
    }

private:
    void go_to(Position position) {
        if (position.seq > at_.seq) {
            if (position.seq > history_.head().trimmed) gaps_.push_back({at_.seq + 1, position.seq});
            missing_ += position.seq - at_.seq;
            is_known_ = false;
        } else if (position != at_) {
            events_missing(at_.seq);
        }
        at_ = position;
    }

    void take_snapshot(std::string_view record) {
        go_to(snapshot_position(record));
        last_snapshot_ = at_.seq;
        if (is_known_) return compare(record, at_.hash);
        auto restored = guarded([&] { return history_.restore(record); });
        if (!restored && restored.error().code == ErrorCode::not_found) return;  // Its rules are in a gap.
        state_ = or_throw(std::move(restored));
        is_known_ = true;
        if (has_trim_note(record)) (void)or_throw(history_.resume(state_.seq - 1));  // That checks its note.
    }

    void take(const Chunk& chunk) {
        go_to(chunk.before);
        at_ = chunk.after;
        if (!is_known_) return;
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
    }

    /// Both are encoded afresh, because another release may compress differently.
    void compare(std::string_view record, HistoryHash hash) const {
        const Snapshot snapshot = decode_snapshot(record);
        if (encode_snapshot(snapshot.state, snapshot.hash) == encode_snapshot(state_, hash)) return;
        throw_error(ErrorCode::damaged,
                    "the snapshot at event " + std::to_string(state_.seq) + " is not the state that the events give");
    }

    const StoredHistory& history_;
    std::string closing_;
    Seq closing_seq_ = 0;
    Seq last_snapshot_ = 0;
    State state_;
    bool is_known_ = true;
    Position at_;
    std::vector<Gap> gaps_;
    Seq missing_ = 0;
};

}  // namespace

Replayed check_history(const StoredHistory& history) { return Replay(history).run(); }

}  // namespace waymark::detail
