#include "store/log/trim.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "migrate/trim_notes.hpp"
#include "store/log/headline.hpp"
#include "store/log/record_file.hpp"
#include "store/log/snapshot.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t kept_checkpoints = 8;
constexpr std::size_t kept_marks = 1000;

/// The latest so many that are before event `cut`, with their hashes.
std::vector<SyncMark> marks_before(const StoredHistory& history, Seq cut, std::size_t count) {
    std::vector<SyncMark> marks = marks_after(history.records(), 0);
    std::erase_if(marks, [&](const SyncMark& mark) { return mark.seq >= cut; });
    marks.erase(marks.begin(), marks.end() - static_cast<std::ptrdiff_t>(std::min(count, marks.size())));
    for (auto mark = marks.begin(); mark != marks.end();) {
        history.records().each_chunk(mark->seq, [&](std::string_view record) {
            const Chunk chunk = decode_chunk(record, RecordKind::chunk);
            for (Position at = chunk.before; mark != marks.end() && mark->seq < chunk.after.seq; ++mark) {
                check_format(mark->seq >= at.seq, "a mark is out of place");
                const auto events =
                    std::span(chunk.batch.events).subspan(at.seq - chunk.before.seq, mark->seq - at.seq);
                at = {mark->seq, mark->hash = extend_hash(at.hash, events, chunk.batch.texts)};
            }
            return false;
        });
    }
    for (const SyncMark& mark : history.trimmed_marks()) {
        if (mark.seq <= cut && !mark.is_checkpoint && std::ranges::count(marks, mark) == 0) marks.push_back(mark);
    }
    std::ranges::stable_sort(marks, {}, &SyncMark::seq);
    marks.erase(marks.begin(), marks.end() - static_cast<std::ptrdiff_t>(std::min(count, marks.size())));
    return marks;
}

HistoryHash sure_hash_at(const StoredHistory& history, Seq seq) {
    if (const auto hash = history.known_hash_at(seq)) return *hash;
    // Damage has left nothing but a snapshot there.
    return snapshot_position(history.records().snapshot_until(seq)).hash;
}

std::string required_snapshot(const State& state, HistoryHash hash, const TrimNote& note, bool with_rules) {
    std::string record = encode_snapshot(state, hash, note, with_rules);
    if (record.empty())
        throw_error(ErrorCode::too_large, "its state is too large for a snapshot, which trimming needs");
    return record;
}

void take_values(State& state, const State& earlier) {
    for (const Ordinal key : state.values.ordinals()) state.values.edit(key) = {};
    for (const Ordinal key : earlier.values.ordinals()) state.values.edit(key) = earlier.values[key];
}

/// Removes the events of one history up to some action.
class Cutter {
public:
    explicit Cutter(const StoredHistory& history) : history_(history) {
        const State now = or_throw(history.state_at(history.sealed_seq()));
        if (now.has_rewinds) timeline_ = or_throw(Timeline::of(history, now.seq));
        for (const auto& [name, seq] : now.checkpoints) checkpoints_.push_back(seq);
        std::ranges::sort(checkpoints_);
        checkpoints_.erase(checkpoints_.begin(), checkpoints_.end() - static_cast<std::ptrdiff_t>(std::min(
                                                                          kept_checkpoints, checkpoints_.size())));
    }

    /// Up to event `seq`, or as little further as it must.
    [[nodiscard]] std::shared_ptr<const Records> cut_at(Seq seq) const {
        const Seq cut = place_for(seq);
        Head head = history_.head();
        head.format = std::max(head.format, trimmed_format);
        std::string bytes = file_header(FileKind::history, head.format) + snapshots_until(cut);
        head.trimmed = std::max(head.trimmed, cut);
        head.packed = head.missing = head.sealed;
        head.loose_chunks = 0;
        head.snapshot_seq = std::max(head.snapshot_seq, cut);
        each_record(history_.records(), 0, [&](std::string_view record) {
            const Frame frame = *peek_frame(record);
            if (frame.seq <= cut || frame.kind == RecordKind::head) return true;
            const Seq start = frame.kind == RecordKind::chunk ? extent_of(record).before.seq : frame.seq;
            head.missing -= frame.seq - std::max(start, cut);
            bytes += start < cut ? part_of_chunk(record, cut, frame.seq) : std::string(record);
            return true;
        });
        return records_in(std::move(bytes) + encode_head(head));
    }

    [[nodiscard]] std::string present(std::size_t marks) const {
        const Seq cut = history_.sealed_seq();
        std::string record;
        or_throw(take_trim_notes(history_, timeline_, {&cut, 1}, [&](const State& state, TrimNote note) {
            note.marks = marks_before(history_, cut, marks);
            note.tallies.clear();
            note.tally_hash = 0;
            record = required_snapshot(state, history_.hash_at(cut), note, false);
        }));
        return record;
    }

private:
    /// The end of an action whose state is known. No rewind after it goes back to a moment that would be gone, since
    /// nothing could then be proved of the play that survived.
    [[nodiscard]] Seq place_for(Seq seq) const {
        const auto known_from = [&](Seq wanted) {
            const auto state = history_.state_at(wanted);
            if (state || state.error().code != ErrorCode::not_found) return or_throw(state).seq;
            Skipped gap = or_throw(history_.resume(wanted - 1)).skipped;
            while (gap.note && gap.note->is_for_rules) gap = or_throw(history_.resume(gap.last)).skipped;
            return gap.last;
        };
        Seq cut = known_from(seq);
        Seq passed = cut;
        for (const Timeline::Rewind& rewind : timeline_.rewinds()) {
            if (rewind.first > passed && rewind.target < passed && std::ranges::count(checkpoints_, rewind.target) == 0)
                passed = rewind.last;
        }
        return passed == cut ? cut : place_for(passed);
    }

    /// A rewind treats dormant content by the last rules that had it. These are the last moments of such rules, between
    /// the first of `checkpoints` and `cut`, where no checkpoint tells as much.
    [[nodiscard]] std::vector<Seq> moments_before_removals(const std::vector<Seq>& checkpoints, Seq cut) const {
        std::vector<Seq> moments;
        if (checkpoints.empty()) return moments;
        std::set<std::pair<Kind, Ordinal>> known;
        const auto tells_more = [&](const State& state) {
            const std::size_t before = known.size();
            for (const Kind kind :
                 {Kind::currency, Kind::generator, Kind::flag, Kind::knowledge, Kind::goal, Kind::stat}) {
                for (Ordinal ordinal = 0; ordinal < state.names[kind].size(); ++ordinal) {
                    if (state.is_active(kind, ordinal)) known.emplace(kind, ordinal);
                }
            }
            return known.size() > before;
        };
        const State last = or_throw(history_.state_at(cut));
        if (last.adopted_at <= checkpoints.front()) return moments;
        tells_more(last);
        for (Seq adopted = last.adopted_at; adopted > checkpoints.front();) {
            const auto state = latest_known(adopted - 1);
            if (!state || state->seq < checkpoints.front()) break;
            adopted = state->adopted_at;
            const auto checkpoint = latest_known(*(std::ranges::upper_bound(checkpoints, state->seq) - 1));
            if (checkpoint && checkpoint->adopted_at == adopted) tells_more(*checkpoint);
            if (tells_more(*state)) moments.push_back(state->seq);
        }
        return moments;
    }

    /// The state at event `seq` or, if that is in a gap, at the last snapshot before it, unless its rules are lost too.
    [[nodiscard]] std::optional<State> latest_known(Seq seq) const {
        auto state = history_.state_at(seq);
        const auto is_lost = [&] { return !state && state.error().code == ErrorCode::not_found; };
        if (const std::string record = is_lost() ? history_.records().snapshot_until(seq) : ""; !record.empty())
            state = guarded([&] { return history_.restore(record); });
        if (is_lost()) return std::nullopt;
        return or_throw(std::move(state));
    }

    /// Those of the checkpoints and of the moments that a rewind to them needs, and then that of `cut`.
    [[nodiscard]] std::string snapshots_until(Seq cut) const {
        std::vector<Seq> moments(checkpoints_.begin(), std::ranges::lower_bound(checkpoints_, cut));
        for (const Seq moment : moments_before_removals(moments, cut)) moments.push_back(moment);
        std::ranges::sort(moments);
        moments.erase(std::unique(moments.begin(), moments.end()), moments.end());
        moments.push_back(cut);
        std::vector<std::pair<State, TrimNote>> kept;
        or_throw(take_trim_notes(history_, timeline_, moments, [&](const State& state, TrimNote note) {
            kept.emplace_back(state, std::move(note));
        }));
        check_format(!kept.empty() && kept.back().first.seq == cut, "the history does not end where it should");

        std::vector<SyncMark> marks = marks_before(history_, cut, kept_marks);
        std::string bytes;
        for (std::size_t index = 0; index < kept.size(); ++index) {
            auto& [state, note] = kept[index];
            const HistoryHash hash = sure_hash_at(history_, state.seq);
            const bool is_last = state.seq == cut;
            if (is_last) note.marks = marks;
            if (!is_last && std::ranges::count(checkpoints_, state.seq) == 0) {
                note.is_for_rules = true;
                take_values(state, index > 0 ? kept[index - 1].first : State());
            }
            marks.insert(std::ranges::upper_bound(marks, state.seq, {}, &SyncMark::seq), {state.seq, hash, 0, true});
            bytes +=
                required_snapshot(state, hash, note, is_last || kept[index + 1].first.adopted_at != state.adopted_at);
        }
        return bytes;
    }

    const StoredHistory& history_;
    Timeline timeline_;
    /// The events of those that are kept, in order.
    std::vector<Seq> checkpoints_;
};

/// About how far events must be removed for so many bytes to go.
Seq event_after_bytes(const StoredHistory& history, std::uint64_t bytes) {
    Seq found = history.sealed_seq();
    each_record(history.records(), 0, [&](std::string_view record) {
        const Frame frame = *peek_frame(record);
        if (frame.kind == RecordKind::snapshot && !has_trim_note(record))
            bytes -= std::min<std::uint64_t>(bytes, frame.size);
        if (frame.kind != RecordKind::chunk) return true;
        if (bytes > frame.size) {
            bytes -= frame.size;
            return true;
        }
        const Seq start = extent_of(record).before.seq;
        found = std::min(frame.seq, start + 1 + (frame.seq - start) * bytes / frame.size);
        return false;
    });
    return found;
}

bool has_events(const Head& head) { return head.missing < head.sealed; }

}  // namespace

std::shared_ptr<const Records> trimmed_to(const StoredHistory& history, std::uint64_t limit, Overflow overflow) {
    const std::uint64_t whole = HistorySize(history.records()).bytes();
    if (whole <= limit) return nullptr;
    // What takes the place of the events has a size only once it is made. So this goes on from its own result, and only
    // the first round reads a long history.
    std::shared_ptr<const Records> smaller;
    std::uint64_t size = whole;
    for (std::uint64_t spare = 16; !smaller || (size > limit && has_events(smaller->head())); spare *= 2) {
        const StoredHistory longer = smaller ? StoredHistory(smaller) : history;
        smaller =
            Cutter(longer).cut_at(limit == 0 ? longer.sealed_seq() : event_after_bytes(longer, size - limit + spare));
        size = HistorySize(*smaller).bytes();
    }
    if (limit == 0 || size <= limit) return smaller;
    if (overflow == Overflow::accept) return size < whole ? smaller : nullptr;
    throw_error(ErrorCode::too_large, "it takes at least " + std::to_string(std::min(size, whole)) +
                                          " bytes, with its rules and checkpoints, and the limit is " +
                                          std::to_string(limit));
}

std::shared_ptr<const Records> history_until(const StoredHistory& history, Seq seq) {
    const State state = or_throw(history.state_at(seq));
    Head head{.revision = 1,
              .packed = seq,
              .sealed = seq,
              .last = {seq, sure_hash_at(history, seq)},
              .time = state.time,
              .written_at = wall_clock(),
              .headline = headline_of(state),
              .snapshot_seq = seq,
              .missing = seq,
              .format = history.head().format};
    std::string bytes = file_header(FileKind::history, head.format);
    each_record(history.records(), 0, [&](std::string_view record) {
        const Frame frame = *peek_frame(record);
        if (frame.kind != RecordKind::chunk && frame.kind != RecordKind::snapshot) return false;
        const Extent extent = extent_of(record);
        if (extent.before.seq >= seq && frame.seq > seq) return false;
        if (const auto note = frame.kind == RecordKind::snapshot ? trim_note_in(record) : nullptr) {
            // The later snapshot that holds its rules may be left out.
            bytes += required_snapshot(history.restore(record), extent.after.hash, *note, true);
            head.trimmed = frame.seq;
        } else {
            bytes += frame.seq <= seq ? std::string(record) : part_of_chunk(record, extent.before.seq, seq);
        }
        head.missing -= std::min(frame.seq, seq) - extent.before.seq;
        return true;
    });
    return records_in(std::move(bytes) + encode_head(head));
}

std::string present_snapshot(const StoredHistory& history, std::size_t marks) { return Cutter(history).present(marks); }

HistorySize::HistorySize(const Records& records) : end_(encode_head(records.head()).size()) {
    const Head& head = records.head();
    if (head.last.seq > head.sealed) end_ += records.run().size();
    records.each_chunk(0, [&](std::string_view chunk) {
        const auto frame = peek_frame(chunk);
        if (frame && frame->seq > head.packed) {
            loose_.push_back(chunk.size());
        } else {
            packed_ += chunk.size();
        }
        return true;
    });
    for (Seq after = 0; after < head.snapshot_seq;) {
        const std::string snapshot = records.snapshot_after(after);
        if (snapshot.empty()) break;
        after = std::max(after + 1, check_record(snapshot, RecordKind::snapshot).seq);
        packed_ += snapshot.size();
    }
}

void HistorySize::add(const Commit& commit) {
    for (const std::string& record : commit.packed) packed_ += record.size();
    loose_.resize(commit.head.loose_chunks);
    if (!commit.loose.empty()) loose_.back() = commit.loose.size();
    end_ = commit.run.size() + commit.head_record.size();
}

std::uint64_t HistorySize::bytes() const { return std::accumulate(loose_.begin(), loose_.end(), packed_ + end_); }

}  // namespace waymark::detail
