#include "store/log/compare.hpp"

#include <algorithm>
#include <climits>

#include "events/run_note.hpp"
#include "projections/play/game.hpp"
#include "projections/state/state_json.hpp"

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

/// The last event that both have. A hash covers all that came before it, so this bisects.
Seq last_common_event(const StoredHistory& left, const StoredHistory& right) {
    Seq low = 0;
    Seq high = std::min(left.last_seq(), right.last_seq());
    for (Seq guess = high; low < high; guess = low + (high - low + 1) / 2) {
        if (agree_at(left, right, guess)) {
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
        if (late == later.events.end() || late->time < early.time || late->time / run_length != early.time / run_length)
            return false;
        if (early.type != EventType::tracked && late->total < early.total) return false;
        const RunNote ours(run.texts[early.data]);
        const RunNote theirs(later.texts[late->data]);
        if (!ours.is_whole() || !theirs.is_whole()) return drains || late->amount >= early.amount;
        return theirs.calls() > ours.calls() || (theirs.calls() == ours.calls() && theirs.own() == ours.own());
    });
}

/// Whether `longer` has all of `shorter`.
bool contains(const StoredHistory& longer, const StoredHistory& shorter, Seq common) {
    if (common < shorter.sealed_seq() || longer.sealed_seq() < shorter.sealed_seq()) return false;
    const EventBatch& run = shorter.open_run();
    return run.empty() || carries_on(run_after(longer, shorter.sealed_seq()), run);
}

bool only_migrations_after(const StoredHistory& history, Seq after) {
    bool is_migration = false;
    return all_events(history, after, [&](const Event& event) {
        using enum EventType;
        if (event.type == rewound) return false;
        is_migration = is_migration || event.ends == Boundary::inner_action || event.type == rules_adopted ||
                       event.type == migrator_ran || event.type == goals_resumed;
        return event.ends != Boundary::action || std::exchange(is_migration, false);
    });
}

bool has_all_play(const StoredHistory& history, const StoredHistory& other, Seq common) {
    if (contains(history, other, common)) return true;
    if (history.head().headline.game_id != other.head().headline.game_id) return false;
    // A migration first cuts the open run.
    const EventBatch run = run_after(other, common);
    if (!run.empty() && (run.events.back().ends != Boundary::action || !carries_on(run_after(history, common), run)))
        return false;
    if (common + run.size() == other.last_seq() || !only_migrations_after(other, common + run.size())) return false;
    // The first action adopts rules as a migration does, but it may also bring in the progress of a game's old save.
    const auto first = other.state_at(1);
    if (!first) return common > 0;
    return common >= first->seq || digest(*first) == digest(Game::start(*first->rules).state());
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
            hash_text(head.last.hash)};
}

Comparison compare_histories(const StoredHistory& file, const StoredHistory& save) {
    const Seq common = last_common_event(file, save);
    Comparison found{Relation::forked, common, 0, summary_of(file.head()), summary_of(save.head())};
    if (common > 0) {
        all_events(file, common - 1, [&](const Event& event) {
            found.common_time = event.time;
            return false;
        });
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

}  // namespace waymark::detail
