#include "migrate/past_notes.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "migrate/pending_history.hpp"
#include "migrate/walk.hpp"

namespace waymark::detail {
namespace {

// The notes numbered from one power of two up to the next are a round, which has up to 32 stretches. So a million notes
// make some 500, and copies that parted inside one count only the larger side of it.
//
// A stretch's writer is, from its highest bits down: the history's hash at the round's first note, the stretch's place
// in the round, and the hash at its own first note. Trimming merges a round's stretches into one, whose own hash is 0.
// That stands for all before its place, and copies then count only the larger side of those.

constexpr unsigned own_hash_bits = 26;
constexpr unsigned place_bits = 5;
constexpr unsigned round_shift = 32;
constexpr WriterId own_hash_mask = (WriterId{1} << own_hash_bits) - 1;
constexpr WriterId past_last_place = WriterId{1} << place_bits;

WriterId round_of(WriterId writer) { return writer >> round_shift; }
WriterId start_of_place(WriterId round, WriterId place) { return (round << round_shift) | (place << own_hash_bits); }

WriterId last_place_of(const TrimNote::Tally& tally) {
    const std::uint64_t first = std::bit_floor(tally.notes);
    return start_of_place(tally.round, (tally.notes - first) / std::max<std::uint64_t>(first >> place_bits, 1));
}

Amount end_of(const TrimNote::Tally& tally, std::size_t count) {
    return count == 0 ? Amount() : tally.stretches[count - 1].end;
}

void reach(TrimNote::Tally& tally, const Amount& value, HistoryHash hash) {
    if (!value.valid()) return;
    auto& stretches = tally.stretches;
    const Amount level = std::max(value, Amount());
    if (level < end_of(tally, stretches.size())) {
        while (!stretches.empty() && end_of(tally, stretches.size() - 1) >= level) stretches.pop_back();
        if (!stretches.empty()) stretches.back().end = level;
        tally.is_cut = true;
    } else if (level > end_of(tally, stretches.size())) {
        if (std::has_single_bit(++tally.notes)) tally.round = static_cast<std::uint32_t>(round_of(hash));
        const WriterId place = last_place_of(tally);
        if (std::exchange(tally.is_cut, false) || stretches.empty() ||
            (stretches.back().writer & ~own_hash_mask) != place)
            stretches.push_back({place | std::max<WriterId>(hash & own_hash_mask, 1)});
        stretches.back().end = level;
    }
}

/// With one stretch for each round, and those of the place that later notes may add to.
TrimNote::Tally in_outline(const TrimNote::Tally& tally) {
    TrimNote::Tally outline = tally;
    outline.stretches.clear();
    const WriterId open = last_place_of(tally);
    for (auto [writer, end] : tally.stretches) {
        if (round_of(writer) != tally.round) {
            writer = start_of_place(round_of(writer), past_last_place);
        } else if (writer < open) {
            writer = open;
        }
        if (outline.stretches.empty() || outline.stretches.back().writer != writer)
            outline.stretches.push_back({writer});
        outline.stretches.back().end = end;
    }
    return outline;
}

HistoryHash hash_of_moment(const State& state) {
    return writer_named("event " + std::to_string(state.seq) + " at " + std::to_string(state.time));
}

struct NoteFinder : Visitor {
    State state{};
    PastNotes notes{};

    bool after(const Event& event, const TextTable& texts) {
        notes.after(state, event, texts);
        return true;
    }
    void after_gap(const Skipped& skipped) { notes.after_gap(state, skipped); }
};

void emit_credit(Game& game, Ordinal stat, std::span<const Contribution> parts) {
    game.emit({.type = EventType::stat_credited,
               .subject = stat,
               .data = game.text(contributions_text(parts)),
               .amount = uncredited(game.state(), stat)});
}

/// For a sum that was shared once before.
void credit_the_rest(Game& game, Ordinal stat) {
    const Contribution rest{hash_of_moment(game.state()), uncredited(game.state(), stat)};
    if (rest.amount > 0) return emit_credit(game, stat, {&rest, 1});
    game.emit({.type = EventType::stat_set, .subject = stat, .amount = game.state().sharing.sums.at(stat).credited});
}

}  // namespace

TrimNote::Tally& PastNotes::tally_of(Ordinal stat) {
    while (tallies_.size() <= stat) tallies_.push_back({static_cast<Ordinal>(tallies_.size())});
    return tallies_[stat];
}

void PastNotes::after(const State& state, const Event& event, const TextTable& texts) {
    hash_ = extend_hash(hash_, {&event, 1}, texts);
    if (subject_kind(event.type) == Kind::stat)
        reach(tally_of(event.subject), state.stats[event.subject].value_or(0), hash_);
}

void PastNotes::after_gap(const State& state, const Skipped& skipped) {
    const bool has_tallies = skipped.note && skipped.note->tally_hash != 0;
    hash_ = has_tallies ? skipped.note->tally_hash : hash_of_moment(state);
    if (has_tallies) tallies_.clear();
    for (Ordinal stat = 0; stat < state.stats.size(); ++stat) {
        TrimNote::Tally& tally = tally_of(stat);
        tally.is_cut = true;
        reach(tally, state.stats[stat].value_or(0), hash_);
    }
    if (!has_tallies) return;
    for (const TrimNote::Tally& kept : skipped.note->tallies) {
        if (kept.stat < tallies_.size()) tallies_[kept.stat] = kept;
    }
}

std::vector<Contribution> PastNotes::contributions(Ordinal stat, const Amount& now) {
    TrimNote::Tally& tally = tally_of(stat);
    reach(tally, now, hash_ + 1);
    std::map<WriterId, Amount> by_writer;
    for (std::size_t index = 0; index < tally.stretches.size(); ++index)
        by_writer[tally.stretches[index].writer] += tally.stretches[index].end - end_of(tally, index);
    std::vector<Contribution> parts;
    parts.reserve(by_writer.size());
    for (const auto& [writer, amount] : by_writer) parts.push_back({writer, amount});
    return parts;
}

void PastNotes::add_to(TrimNote& note, const State& state) const {
    note.tally_hash = hash_;
    for (const TrimNote::Tally& tally : tallies_) {
        const StatInfo& info = state.stat_infos[tally.stat];
        if (tally.notes > 0 && info.combine == Combine::sum && !info.is_shared &&
            !state.sharing.sums.contains(tally.stat))
            note.tallies.push_back(in_outline(tally));
    }
}

void credit_past_notes(Game& game, const EventSource& history, std::vector<Ordinal> sums) {
    const State& now = game.state();
    std::erase_if(sums, [&](Ordinal stat) { return uncredited(now, stat).is_zero(); });
    std::set<Ordinal> never_shared;
    for (const Ordinal stat : sums) {
        if (now.sharing.sums.contains(stat)) {
            credit_the_rest(game, stat);
        } else {
            never_shared.insert(stat);
        }
    }
    if (never_shared.empty()) return;
    game.cut_run();
    NoteFinder finder;
    AsRecorded lens{finder.state};
    // Whatever damage keeps it from seeing goes into the last stretch.
    (void)walk(PendingHistory(history, game), lens, finder);
    for (const Ordinal stat : never_shared)
        emit_credit(game, stat, finder.notes.contributions(stat, now.stat(stat).value_or(0)));
}

std::vector<Contribution> counted_once(std::vector<Contribution> parts) {
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        if ((part->writer & own_hash_mask) != 0) continue;
        Amount counted;
        for (auto same =
                 std::ranges::lower_bound(parts, start_of_place(round_of(part->writer), 0), {}, &Contribution::writer);
             same < part; ++same)
            counted += same->amount;
        part->amount = std::max(part->amount - counted, Amount());
    }
    return parts;
}

}  // namespace waymark::detail
