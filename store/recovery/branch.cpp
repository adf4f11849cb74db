#include "store/recovery/branch.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "projections/state/apply.hpp"
#include "store/log/headline.hpp"
#include "store/log/packer.hpp"
#include "store/log/snapshot.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark::detail {
namespace {

class PieceRecords final : public Records {
public:
    [[nodiscard]] const Head& head() const override { return end; }
    [[nodiscard]] std::string run() const override { return open_run; }

    void each_chunk(Seq after, const RecordVisitor& visit) const override {
        auto piece = std::ranges::upper_bound(chunks, after, {}, [](const Piece& one) { return one.after.seq; });
        while (piece != chunks.end() && visit(trimmed(*piece))) ++piece;
    }
    [[nodiscard]] std::string snapshot_until(Seq seq) const override {
        const auto next = snapshots.upper_bound(seq);
        return next == snapshots.begin() ? "" : std::prev(next)->second();
    }
    [[nodiscard]] std::string snapshot_after(Seq seq) const override {
        const auto next = snapshots.upper_bound(seq);
        return next == snapshots.end() ? "" : next->second();
    }

    std::vector<Piece> chunks;
    std::map<Seq, std::function<std::string()>> snapshots;
    std::string open_run;
    Head end;

private:
    static std::string trimmed(const Piece& piece) {
        std::string record = piece.record();
        if (check_record(record, RecordKind::chunk).seq == piece.after.seq) return record;
        return part_of_chunk(record, piece.before.seq, piece.after.seq);
    }
};

bool is_loss(const Error& error) { return error.code == ErrorCode::damaged || error.code == ErrorCode::not_found; }

/// Without an open run.
std::shared_ptr<PieceRecords> records_from(const Branch& branch, const Head& like) {
    auto records = std::make_shared<PieceRecords>();
    const Position end = branch.end();
    records->end = {.revision = 1,
                    .packed = end.seq,
                    .sealed = end.seq,
                    .last = end,
                    .written_at = like.written_at != 0 ? like.written_at : wall_clock(),
                    .missing = end.seq};
    for (const Piece& piece : branch.pieces) {
        if (piece.kind == RecordKind::chunk) records->chunks.push_back(piece);
        records->end.missing -= piece.after.seq - piece.before.seq;
    }
    return records;
}

/// The state at the end of a history with gaps, which keeps the snapshots between its chunks and gets one at its end.
State bridge_gaps(const std::shared_ptr<PieceRecords>& records, const Branch& branch,
                  const std::vector<Piece>& others) {
    const auto meets_events = [&](Seq seq) {
        const auto chunk =
            std::ranges::lower_bound(records->chunks, seq, {}, [](const Piece& one) { return one.after.seq; });
        return chunk != records->chunks.end() && chunk->before.seq <= seq;
    };
    std::map<Seq, const Piece*> chosen;
    for (const Piece& piece : others) {
        if (piece.kind != RecordKind::snapshot || !branch.passes(piece.after)) continue;
        // Its values are not those that the events give, or go on from.
        if (piece.has_note && meets_events(piece.after.seq) && is_for_rules(piece.record())) continue;
        // Of two that trimming left, the larger has the rules or the marks.
        const Piece*& best = chosen[piece.after.seq];
        if (best == nullptr || std::tie(piece.has_note, piece.size) >= std::tie(best->has_note, best->size))
            best = &piece;
    }
    for (const auto& [seq, piece] : chosen) {
        records->snapshots[seq] = [kept = *piece] { return kept.record(); };
        const auto chunk =
            std::ranges::lower_bound(records->chunks, seq, {}, [](const Piece& one) { return one.after.seq; });
        if (piece->has_note && (chunk == records->chunks.end() || chunk->before.seq >= seq)) records->end.trimmed = seq;
    }
    const Position end = records->end.last;
    records->end.snapshot_seq = end.seq;
    State state = or_throw(StoredHistory(records).state_at(end.seq));
    for (const Piece& chunk : records->chunks) {
        auto& snapshots = records->snapshots;
        snapshots.erase(snapshots.upper_bound(chunk.before.seq), snapshots.lower_bound(chunk.after.seq));
    }
    std::string last =
        records->end.trimmed == end.seq ? records->snapshots[end.seq]() : encode_snapshot(state, end.hash);
    records->end.snapshot_bytes = static_cast<std::uint32_t>(last.size());
    records->snapshots[end.seq] = [last = std::move(last)] { return last; };
    return state;
}

/// A run only grows, in time and in events. Failing that, the head knows which version was the last.
void add_run(PieceRecords& records, State& state, const std::vector<Piece>& others, const Head& like) {
    std::optional<std::tuple<bool, GameTime, Seq>> best;
    std::optional<State> after_best;
    const Position sealed = records.end.last;
    for (const Piece& piece : others) {
        const std::tuple rank(piece.after == like.last, piece.start_time, piece.after.seq);
        if (piece.kind != RecordKind::run || piece.before != sealed || piece.start_time < state.time ||
            (best && rank <= *best))
            continue;
        (void)guarded([&] {
            const Chunk run = decode_chunk(piece.record(), RecordKind::run);
            check_open_run(run.batch);
            State after = state;
            or_throw(fold(after, run.batch.events, run.batch.texts));
            records.open_run = piece.record();
            records.end.last = run.after;
            after_best = std::move(after);
            best = rank;
        });
    }
    if (after_best) state = std::move(*after_best);
}

}  // namespace

std::optional<HistoryHash> Branch::hash_at(Seq seq) const {
    const auto piece = std::ranges::lower_bound(pieces, seq, {}, [](const Piece& one) { return one.after.seq; });
    if (piece == pieces.end() || piece->before.seq > seq) return std::nullopt;
    if (piece->after.seq == seq) return piece->after.hash;
    if (piece->before.seq == seq) return piece->before.hash;
    const auto hash = guarded([&] { return decode_chunk(piece->record(), RecordKind::chunk).hash_at(seq); });
    return !hash && is_loss(hash.error()) ? std::nullopt : std::optional(or_throw(hash));
}

std::shared_ptr<const Records> Branch::usable_part(const std::vector<Piece>& others, const Head& like,
                                                   bool with_gaps) const {
    for (Branch part = *this; !part.pieces.empty();) {
        const auto records = records_from(part, like);
        const bool has_gaps = records->end.missing > 0;
        State state;
        const Status usable = guarded([&] {
            if (has_gaps) state = bridge_gaps(records, part, others);
            if (!has_gaps) or_throw(replay(state, StoredHistory(records)));
            check_format(state.rules != nullptr, "it has no rules");
            add_run(*records, state, others, like);
            records->end.time = state.time;
            records->end.format = std::max(state.format, records->end.trimmed > 0 ? trimmed_format : 1);
            records->end.headline = headline_of(state);
            check_format(!has_gaps || check_history(StoredHistory(records)).gaps.empty() || with_gaps, "it has a gap");
        });
        if (usable) return records;
        if (!is_loss(usable.error())) or_throw(usable);
        // What follows the last gap goes, or else the chunks from the one that could not be folded.
        while (!part.pieces.empty()) {
            const Seq start = part.pieces.back().before.seq;
            part.pieces.pop_back();
            if (has_gaps ? part.end().seq < start : part.end().seq <= state.seq) break;
        }
    }
    return nullptr;
}

}  // namespace waymark::detail
