#include "store/log/compare.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include <set>

#include "events/run_note.hpp"
#include "migrate/join.hpp"
#include "projections/state/state_json.hpp"
#include "projections/text/parse.hpp"
#include "store/log/record_file.hpp"
#include "store/log/record_search.hpp"
#include "store/log/snapshot.hpp"

namespace waymark::detail {
namespace {

/// Where either history has a gap, what comes before the gap decides.
bool agree_at(const StoredHistory& left, const StoredHistory& right, Seq seq) {
    for (Seq step = 1;; step *= 2) {
        const auto ours = left.known_hash_at(seq);
        const auto theirs = right.known_hash_at(seq);
        if (ours && theirs) return ours == theirs;
        seq -= std::min(step, seq);
    }
}

bool known_to_agree_at(const StoredHistory& left, const StoredHistory& right, Seq seq) {
    const auto ours = left.known_hash_at(seq);
    return ours && ours == right.known_hash_at(seq);
}

/// The last event up to `high` that two histories are known to share, of those at which one is marked or cut.
Seq last_common_mark(const StoredHistory& left, const StoredHistory& right, Seq high) {
    std::set<Seq, std::greater<>> places;
    for (const StoredHistory* side : {&left, &right}) {
        places.insert({side->head().trimmed, side->sealed_seq()});
        for (const SyncMark& mark : side->trimmed_marks()) places.insert(mark.seq);
    }
    const auto found = std::find_if(places.lower_bound(high), places.end(),
                                    [&](Seq seq) { return known_to_agree_at(left, right, seq); });
    return found == places.end() ? 0 : *found;
}

/// The last event that both have. A hash covers all that came before it, so this bisects. Nothing vouches for what
/// was trimmed, so where either is, only hashes that both know count.
Seq last_common_event(const StoredHistory& left, const StoredHistory& right) {
    const bool is_trimmed = left.head().trimmed > 0 || right.head().trimmed > 0;
    Seq high = std::min(left.last_seq(), right.last_seq());
    Seq low = is_trimmed ? last_common_mark(left, right, high) : 0;
    for (Seq guess = high; low < high; guess = low + (high - low + 1) / 2) {
        if (is_trimmed ? known_to_agree_at(left, right, guess) : agree_at(left, right, guess)) {
            low = guess;
        } else {
            high = guess - 1;
        }
    }
    return low;
}

/// Visits the events after `after` until `visit` returns false. False if it did, or a gap is in the way.
bool all_events(const StoredHistory& history, Seq after, const std::function<bool(const Event&)>& visit) {
    bool going = true;
    const Status read =
        history.scan(after, [&](std::span<const Event> events, const TextTable& /*texts*/, Seq /*first*/) {
            going = std::ranges::all_of(events, visit);
            return going;
        });
    if (!read && read.error().code != ErrorCode::not_found) or_throw(read);
    return read && going;
}

/// The events after `after`, for as long as they are merged calls and in one action.
EventBatch run_after(const StoredHistory& history, Seq after) {
    EventBatch run;
    const Status read = history.scan(after, [&](std::span<const Event> events, const TextTable& texts, Seq /*first*/) {
        for (const Event& event : events) {
            if (is_merged(event.type)) run.append({&event, 1}, texts);
            if (!is_merged(event.type) || event.ends != Boundary::none) break;
        }
        return false;
    });
    if (!read && read.error().code != ErrorCode::not_found) or_throw(read);
    return run;
}

/// An open run is replaced as it grows, so it is enough that each of its events has been carried at least as far.
bool carries_on(const EventBatch& later, const EventBatch& run) {
    const bool drains = std::ranges::count(later.events, EventType::drained, &Event::type) > 0;
    return std::ranges::all_of(run.events, [&](const Event& early) {
        const auto late = std::ranges::find_if(
            later.events, [&](const Event& one) { return one.type == early.type && one.subject == early.subject; });
        if (late == later.events.end() || late->time < early.time) return false;
        // Under a rate, ticks alone go on past the end of their second.
        if (early.type == EventType::ticked || early.type == EventType::rate_limited) return true;
        if (start_of_run(later.events.front(), later.texts) != start_of_run(run.events.front(), run.texts))
            return false;
        if (early.type != EventType::tracked && late->total < early.total) return false;
        const RunNote ours(run.texts[early.data]);
        const RunNote theirs(later.texts[late->data]);
        if (!ours.is_whole() || !theirs.is_whole()) return drains || late->amount >= early.amount;
        return theirs.calls() > ours.calls() || (theirs.calls() == ours.calls() && theirs.own() == ours.own());
    });
}

/// Whether `history` goes on from event `after` with `run`, or did so before it was trimmed.
bool has_run(const StoredHistory& history, Seq after, const EventBatch& run) {
    if (carries_on(run_after(history, after), run)) return true;
    return std::ranges::any_of(history.trimmed_marks(), [&](const SyncMark& mark) {
        return mark.seq == after && mark.run_hash == extend_hash(mark.hash, run.events, run.texts);
    });
}

/// Whether `longer` has all of `shorter`.
bool contains(const StoredHistory& longer, const StoredHistory& shorter, Seq common) {
    if (common < shorter.sealed_seq() || longer.sealed_seq() < shorter.sealed_seq()) return false;
    const EventBatch& run = shorter.open_run();
    return run.empty() || has_run(longer, shorter.sealed_seq(), run);
}

/// Whether the actions that end between those two events are all of the kind that opening a save makes.
bool only_migrations(const StoredHistory& history, Seq after, Seq until) {
    bool is_migration = false;
    Seq seq = after;
    const bool to_the_end = all_events(history, after, [&](const Event& event) {
        using enum EventType;
        if (++seq > until || event.type == rewound || (event.type == joined && !event.amount.is_zero())) return false;
        is_migration = is_migration || event.ends == Boundary::inner_action || event.type == rules_adopted ||
                       event.type == migrator_ran || event.type == goals_resumed || event.type == joined;
        return event.ends != Boundary::action || std::exchange(is_migration, false);
    });
    return to_the_end || seq > until;
}

/// The first action adopts rules as a migration does, but it may also bring in the progress of a game's old save.
bool is_new_game(const State& first) { return digest(first) == digest(Game::start(*first.rules).state()); }

bool has_all_play(const StoredHistory& history, const StoredHistory& other, Seq common) {
    if (contains(history, other, common)) return true;
    if (history.head().headline.game_id != other.head().headline.game_id) return false;
    // A migration first cuts the open run.
    const EventBatch run = run_after(other, common);
    if (!run.empty() && (run.events.back().ends != Boundary::action || !has_run(history, common, run))) return false;
    if (common + run.size() == other.last_seq() || !only_migrations(other, common + run.size(), other.last_seq()))
        return false;
    const auto first = other.state_at(1);
    if (!first || first->seq == other.head().trimmed) return common > 0;
    return common >= first->seq || is_new_game(*first);
}

/// Tells whether a chunk has events that a history has lost.
class LostEvents {
public:
    explicit LostEvents(const StoredHistory& history) {
        Seq reached = 0;
        history.records().each_chunk(0, [&](std::string_view chunk) {
            const Extent extent = extent_of(chunk);
            if (extent.before.seq > reached) gaps_.push_back({reached + 1, extent.before.seq});
            reached = extent.after.seq;
            return true;
        });
        if (reached < history.sealed_seq()) gaps_.push_back({reached + 1, history.sealed_seq()});
    }

    [[nodiscard]] bool meet(std::string_view record) const {
        if (!is_intact(record) || peek_frame(record)->kind != RecordKind::chunk) return false;
        const Extent chunk = extent_of(record);
        return std::ranges::any_of(
            gaps_, [&](const Gap& gap) { return chunk.before.seq < gap.last && chunk.after.seq >= gap.first; });
    }

private:
    std::vector<Gap> gaps_;
};

/// A hash covers all that came before it, so only the records that nothing follows on from are compared. In a history
/// with a gap that hash may be unknown, so there all are.
bool has_all_records_in(const StoredHistory& history, const File& file) {
    std::multimap<Seq, HistoryHash> ends;
    std::string last_run;
    Seq trimmed = 0;
    each_intact_record(file, 0, file.size(), [&](std::uint64_t /*offset*/, std::string_view record) {
        const RecordKind kind = peek_frame(record)->kind;
        if (kind == RecordKind::run) last_run = record;
        if (kind != RecordKind::chunk && kind != RecordKind::snapshot) return true;
        const Extent extent = extent_of(record);
        if (kind == RecordKind::snapshot && has_trim_note(record)) trimmed = std::max(trimmed, extent.after.seq);
        const auto earlier = ends.find(extent.before.seq);
        if (history.missing() == 0 && earlier != ends.end() && earlier->second == extent.before.hash)
            ends.erase(earlier);
        ends.emplace(extent.after.seq, extent.after.hash);
        return true;
    });
    if (!std::ranges::all_of(ends, [&](const auto& end) { return history.may_pass({end.first, end.second}); }))
        return false;
    // What trimming left stands for all the play before it, so only a known hash vouches for that.
    const auto is_known = [&](const auto& end) { return history.known_hash_at(end.first) == end.second; };
    if (trimmed > 0 && std::none_of(ends.lower_bound(trimmed), ends.end(), is_known)) return false;
    if (last_run.empty()) return true;
    const Chunk run = decode_chunk(last_run, RecordKind::run);
    return history.may_pass(run.before) && has_run(history, run.before.seq, run.batch);
}

std::vector<SummaryField> fields_in(const Headline& headline) {
    std::vector<SummaryField> fields;
    if (headline.fields.empty()) return fields;
    const auto object = parse_json(headline.fields);
    check_format(object.ok(), "its summary makes no sense");
    for (const Node& field : object->children) {
        std::string json = to_json(field);
        std::string text = field.is(Node::Type::null) ? "" : field.is(Node::Type::string) ? field.text : json;
        fields.push_back({field.key, std::move(text), std::move(json)});
    }
    return fields;
}

}  // namespace

SaveSummary summary_of(const Head& head) {
    const Headline& headline = head.headline;
    const auto as_int = [](std::uint32_t count) { return static_cast<int>(std::min<std::uint32_t>(count, INT_MAX)); };
    return {headline.game_id,
            headline.game_version,
            head.last.seq,
            head.time,
            headline.chapter_id,
            headline.chapter_name,
            as_int(headline.chapters_completed),
            as_int(headline.chapters_total),
            head.written_at,
            hash_text(head.last.hash),
            fields_in(headline),
            head.trimmed};
}

Comparison compare_histories(const StoredHistory& file, const StoredHistory& save) {
    const Seq common = last_common_event(file, save);
    Comparison found{Relation::forked, common, 0, summary_of(file.head()), summary_of(save.head())};
    if (common > 0) {
        const auto take_time = [&](const Event& event) {
            found.common_time = event.time;
            return false;
        };
        for (const StoredHistory* side : {&file, &save}) {
            if (side->head().trimmed == common)
                found.common_time = snapshot_time(side->records().snapshot_until(common));
            if (found.common_time == 0) all_events(*side, common - 1, take_time);
        }
    }
    // Where neither has more play, the one with more events is ahead.
    const bool file_has_more = contains(file, save, common) && !contains(save, file, common);
    if (file.head().last == save.head().last) {
        found.relation = Relation::same;
    } else if (!file_has_more && has_all_play(save, file, common)) {
        found.relation = Relation::file_behind;
    } else if (file_has_more || has_all_play(file, save, common)) {
        found.relation = Relation::file_ahead;
    }
    return found;
}

bool has_all_play_of(const StoredHistory& history, const StoredHistory& other) {
    return has_all_play(history, other, last_common_event(history, other));
}

bool lacks_reward_of(const StoredHistory& history, const StoredHistory& other) {
    auto ours = history.state_at(history.last_seq());
    const auto theirs = other.state_at(other.last_seq());
    if (!ours || !theirs) return false;
    Game game(std::move(*ours));
    return Join(game, *theirs, {}, Join::Cause::fork).lacks_reward();
}

bool has_all_events_of(const StoredHistory& history, const StoredHistory& other) {
    return contains(history, other, last_common_event(history, other)) && !fills_gap(other, history);
}

bool has_all_events_in(const StoredHistory& history, const std::shared_ptr<const File>& file) {
    const auto as_a_whole =
        guarded([&] { return has_all_events_of(history, StoredHistory(read_record_file(file).records)); });
    if (as_a_whole || as_a_whole.error().code != ErrorCode::damaged) return or_throw(as_a_whole);
    return has_all_records_in(history, *file) && !fills_gap(*file, history);
}

bool has_all_events_in(const StoredHistory& history, Remains remains) {
    return std::ranges::all_of(remains.files, [&](auto& file) { return has_all_events_in(history, std::move(file)); });
}

bool hides_events(const std::shared_ptr<const File>& log, std::uint64_t readable,
                  const std::function<StoredHistory()>& history) {
    bool has_more = false;
    each_intact_record(*log, readable, log->size(), [&](std::uint64_t /*offset*/, std::string_view /*record*/) {
        has_more = true;
        return false;
    });
    return has_more && !has_all_events_in(history(), log);
}

bool fills_gap(const StoredHistory& other, const StoredHistory& history) {
    if (history.head().missing == 0) return false;
    const LostEvents gaps(history);
    bool met = false;
    other.records().each_chunk(0, [&](std::string_view chunk) {
        met = gaps.meet(chunk);
        return !met;
    });
    return met;
}

bool fills_gap(const File& other, const StoredHistory& history) {
    if (history.head().missing == 0) return false;
    const LostEvents gaps(history);
    bool met = false;
    each_intact_record(other, 0, other.size(), [&](std::uint64_t /*offset*/, std::string_view record) {
        met = gaps.meet(record);
        return !met;
    });
    return met;
}

bool share_play(const StoredHistory& left, const StoredHistory& right) {
    if (left.head().trimmed > 0 && right.head().trimmed == 0) return share_play(right, left);
    const Seq common = last_common_event(left, right);
    const auto first = left.state_at(1);
    if (!first) return common > 0;
    return common >= first->seq && !(is_new_game(*first) && only_migrations(left, 0, common));
}

}  // namespace waymark::detail
