#include "store/log/stored_history.hpp"

#include <algorithm>
#include <optional>

#include "projections/state/apply.hpp"
#include "projections/text/node.hpp"
#include "store/log/read_ahead.hpp"
#include "store/log/snapshot.hpp"

namespace waymark::detail {
namespace {

void check_fit(const TrimNote& note, const State& state) {
    const auto has_subject = [&](const TrimNote::Peak& peak) { return peak.subject < state.names[peak.kind].size(); };
    const auto is_past = [&](const auto& done) { return done.goal < state.goals.size() && done.time <= state.time; };
    check_format(std::ranges::all_of(note.peaks, has_subject) && std::ranges::all_of(note.completions, is_past),
                 "its note of the trimmed history does not fit its state");
}

}  // namespace

std::string Subject::name() const {
    const std::string kind = is_code ? "the save code" : is_export ? "the file" : "the save";
    return shown == given ? kind : kind + (is_code ? " in " : " ") + in_quotes(shown);
}

Error Subject::explain(Error error) const {
    if (shown.empty()) return error;
    const std::string name = this->name();
    if (error.code == ErrorCode::damaged && is_code) {
        error.message = name + " cannot be read: " + error.message;
    } else if (error.code == ErrorCode::damaged) {
        error.message = name + " is damaged: " + error.message +
                        (is_export ? ". Export it again, or use another copy"
                                   : ". Opening it in the game mends it, if that loses nothing. `waymark repair` mends "
                                     "what it can in any case");
    } else if (error.code == ErrorCode::newer_format) {
        error.message = name + " needs a newer version of the game: " + error.message;
    } else if (error.code == ErrorCode::too_large) {
        error.message = name + " is past a limit: " + error.message;
    } else if (error.code == ErrorCode::displaced) {
        error.message = name + " is no longer this game's to write: " + error.message;
    } else if (error.code == ErrorCode::io) {
        error.message = name + " met a disk error: " + error.message;
    }
    return error;
}

void check_open_run(const EventBatch& run) {
    for (const Event& event : run.events) {
        const Boundary ends = &event == &run.events.back() ? Boundary::action : Boundary::none;
        check_format(is_merged(event.type) && event.ends == ends,
                     "the open run holds something other than merged calls");
    }
}

StoredHistory::StoredHistory(std::shared_ptr<const Records> records, Subject subject)
    : records_(std::move(records)), subject_(std::move(subject)), run_{head().last, head().last, {}} {
    check_format(sealed_seq() > 0, "the history is empty");
    if (last_seq() == sealed_seq()) return;
    run_ = decode_chunk(records_->run(), RecordKind::run);
    check_format(run_.before.seq == sealed_seq() && run_.after == head().last, "the open run does not fit the history");
    check_open_run(run_.batch);
}

void StoredHistory::breaks_off(Seq seq) const {
    if (head().missing == 0) events_missing(seq);
    if (seq < head().trimmed) {
        throw_error(ErrorCode::not_found, "the events after " + std::to_string(seq) +
                                              " cannot be read: this history has been trimmed up to event " +
                                              std::to_string(head().trimmed));
    }
    throw_error(ErrorCode::not_found, "the events after " + std::to_string(seq) +
                                          " cannot be read: this history has lost " + std::to_string(head().missing) +
                                          " of its old events. Importing an older export that has them mends it");
}

Status StoredHistory::scan(Seq after, const BatchVisitor& visit) const {
    return guarded([&] { subject_.explaining([&] { visit_events(after, visit); }); });
}

void StoredHistory::visit_events(Seq after, const BatchVisitor& visit) const {
    std::optional<Position> reached;
    if (after == 0) reached = Position{};
    GameTime time = 0;
    const auto pass_on = [&](Position before, Position end, const EventBatch& batch) {
        if (reached ? before != *reached : before.seq > after || end.seq <= after) breaks_off(after);
        check_format(batch.events.front().time >= time, "an event's time is out of order");
        time = batch.events.back().time;
        reached = end;
        const Seq first = std::exchange(after, end.seq) + 1;
        return visit(std::span{batch.events}.last(end.seq - first + 1), batch.texts, first);
    };

    if (after < sealed_seq()) {
        const bool finished = each_decoded_chunk(*records_, after, [&](const Chunk& chunk) {
            check_format(chunk.after.seq <= sealed_seq(), "there are events past the end of the history");
            return pass_on(chunk.before, chunk.after, chunk.batch);
        });
        if (!finished) return;
        if (reached != run_.before) breaks_off(after);
    }
    if (after < last_seq()) pass_on(run_.before, run_.after, run_.batch);
}

Result<Resumption> StoredHistory::resume(Seq after) const {
    return guarded([&] {
        return subject_.explaining([&]() -> Resumption {
            for (Seq tried = after;;) {
                const std::string record = records_->snapshot_after(tried);
                if (record.empty()) breaks_off(after);
                const Seq seq = check_record(record, RecordKind::snapshot).seq;
                check_format(std::exchange(tried, seq) < seq, "a snapshot is out of place");
                auto state = guarded([&] { return restore(record); });
                if (!state && state.error().code == ErrorCode::not_found) continue;  // Its rules are in a gap.
                Resumption found{skipped_between(after, seq),
                                 std::make_shared<const State>(or_throw(std::move(state)))};
                found.skipped.note = trim_note_in(record);
                if (found.skipped.note) check_fit(*found.skipped.note, *found.state);
                return found;
            }
        });
    });
}

Skipped StoredHistory::skipped_between(Seq after, Seq last) const {
    Skipped skipped{after + 1, last};
    const auto reach = [&](Seq seq) {
        if (seq > after) skipped.lost.push_back({after + 1, seq});
    };
    records_->each_chunk(after, [&](std::string_view chunk) {
        const Extent extent = extent_of(chunk);
        reach(std::min(extent.before.seq, last));
        after = extent.after.seq;
        return after < last;
    });
    reach(last);
    return skipped;
}

HistoryHash StoredHistory::hash_at(Seq seq) const {
    if (seq >= sealed_seq()) return run_.hash_at(seq);
    return subject_.explaining([&] {
        std::optional<Chunk> chunk;
        records_->each_chunk(seq, [&](std::string_view record) {
            chunk = decode_chunk(record, RecordKind::chunk);
            return false;
        });
        if (!chunk || chunk->before.seq > seq || chunk->after.seq < seq) breaks_off(seq);
        return chunk->hash_at(seq);
    });
}

std::optional<HistoryHash> StoredHistory::known_hash_at(Seq seq) const {
    if (seq == 0) return 0;
    const auto is_lost = [](const auto& hash) {
        return !hash && (hash.error().code == ErrorCode::damaged || hash.error().code == ErrorCode::not_found);
    };
    if (const auto hash = guarded([&] { return hash_at(seq); }); !is_lost(hash)) return or_throw(hash);
    const auto stated = guarded([&] { return stated_hash_at(seq); });
    return seq > head().trimmed && is_lost(stated) ? std::nullopt : or_throw(stated);
}

std::span<const SyncMark> StoredHistory::trimmed_marks() const {
    if (head().trimmed == 0) return {};
    if (!note_) note_ = trim_note_in(records_->snapshot_until(head().trimmed));
    check_format(note_ != nullptr, "the snapshot from which it goes on is missing");
    return note_->marks;
}

std::optional<HistoryHash> StoredHistory::stated_hash_at(Seq seq) const {
    const auto marks = trimmed_marks();
    if (const auto mark = std::ranges::find(marks, seq, &SyncMark::seq); mark != marks.end()) return mark->hash;
    std::optional<HistoryHash> hash;
    const auto look_at = [&](std::string_view record) {
        if (is_intact(record) && peek_frame(record)->seq == seq) hash = extent_of(record).after.hash;
        return false;
    };
    look_at(records_->snapshot_until(seq));
    if (!hash) records_->each_chunk(seq - 1, look_at);
    return hash;
}

bool StoredHistory::may_pass(Position position) const {
    return position.seq <= sealed_seq() && known_hash_at(position.seq).value_or(position.hash) == position.hash;
}

Result<State> StoredHistory::snapshot(Seq seq, GameTime time) const {
    return guarded([&] {
        return subject_.explaining([&] {
            std::string record = find_snapshot(std::min(seq, sealed_seq()), time);
            while (!record.empty() && peek_frame(record)->seq < head().trimmed && is_for_rules(record))
                record = find_snapshot(peek_frame(record)->seq - 1, time);
            return record.empty() ? State{} : restore(record);
        });
    });
}

std::string StoredHistory::find_snapshot(Seq seq, GameTime time) const {
    const auto seq_of = [](std::string_view record) { return check_record(record, RecordKind::snapshot).seq; };
    std::string best = records_->closing_snapshot();
    if (!best.empty() && (seq_of(best) > seq || snapshot_time(best) > time)) best.clear();

    // Times rise with seqs, so this bisects. The first guess is right unless the time is what binds.
    Seq low = best.empty() ? 0 : seq_of(best);
    Seq high = std::min(seq, head().snapshot_seq);
    for (Seq guess = high; low < high; guess = low + (high - low + 1) / 2) {
        std::string found = records_->snapshot_until(guess);
        if (found.empty() || seq_of(found) <= low) {
            low = guess;
        } else if (snapshot_time(found) > time) {
            high = std::min(seq_of(found), guess) - 1;
        } else {
            check_format(seq_of(found) <= guess, "a snapshot is out of place");
            best = std::move(found);
            low = guess;
        }
    }
    return best;
}

std::string StoredHistory::adoption(Seq seq) const {
    std::string data;
    const Status read = guarded([&] {
        visit_events(seq - 1, [&](std::span<const Event> events, const TextTable& texts, Seq /*first*/) {
            if (events.front().type == EventType::rules_adopted) data = texts[events.front().data];
            return false;
        });
    });
    // The earliest holds them best: the snapshot of a save code may have only an outline.
    for (Seq after = seq - 1; !read && read.error().code == ErrorCode::not_found && after < head().trimmed;) {
        const std::string record = records_->snapshot_after(after);
        if (record.empty()) break;
        if (data = rules_in(record, seq); !data.empty()) return data;
        check_format(std::exchange(after, peek_frame(record)->seq) < peek_frame(record)->seq,
                     "a snapshot is out of place");
    }
    or_throw(read);
    return data;
}

State StoredHistory::restore(std::string_view snapshot) const {
    State state = decode_snapshot(snapshot).state;
    check_format(restore_rules(state, adoption(state.adopted_at)), "a snapshot does not fit the rules in the history");
    return state;
}

}  // namespace waymark::detail
