#pragma once

#include "events/codec/history_hash.hpp"
#include "projections/play/game.hpp"

namespace waymark::detail {

/// Cuts the notes of each stat into stretches, whose writers are named after the history. So copies of one save agree
/// on the notes that they have in common. It is shown a walk from the start.
class PastNotes {
public:
    /// `state` has folded the event.
    void after(const State& state, const Event& event, const TextTable& texts);
    void after_gap(const State& state, const Skipped& skipped);

    /// By writer. `now` is the sum, with what a rate has brought since the walk's end.
    [[nodiscard]] std::vector<Contribution> contributions(Ordinal stat, const Amount& now);
    /// Adds what a later walk needs in place of the events so far.
    void add_to(TrimNote& note, const State& state) const;

private:
    TrimNote::Tally& tally_of(Ordinal stat);

    HistoryHash hash_ = 0;
    std::vector<TrimNote::Tally> tallies_;
};

/// Emits the contributions behind sums that were noted while they were not shared.
void credit_past_notes(Game& game, const EventSource& history, std::vector<Ordinal> sums);

/// `parts` are by writer. One that stands for trimmed notes is reduced by what the others count of the same notes, so
/// that all add up to the sum.
[[nodiscard]] std::vector<Contribution> counted_once(std::vector<Contribution> parts);

}  // namespace waymark::detail
