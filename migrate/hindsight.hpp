#pragma once

#include "migrate/timeline.hpp"
#include "projections/state/apply.hpp"

namespace waymark::detail {

/// Folds a history so that today's conditions can be asked of any moment in it. The recorded facts stay as they were,
/// but the state has today's names and rules, and counts what those ask for.
class Hindsight {
public:
    /// `now` is the state at the end of what will be folded.
    Hindsight(const State& now, const Timeline& timeline);
    /// Reads the timeline first, if `now` has rewinds.
    [[nodiscard]] static Result<Timeline> timeline_for(const State& now, const EventSource& history);

    /// Starts from the state that the save had at some moment. It has only the counts of that time.
    void skip_to(const State& moment);
    /// Folds on to the end of the action that holds event `seq`.
    [[nodiscard]] Status advance(const EventSource& history, Seq seq);

    /// False as for `apply`.
    [[nodiscard]] bool fold(const Event& event, const TextTable& texts) {
        if (!(event.type <= EventType::accrued ? apply(state, event, texts) : fold_uncommon(event, texts)))
            return false;
        if (targets_.is_next(state.seq)) targets_.remember(state.counts);
        return true;
    }

    /// The names and rules that the save had at the time. The rules are null before the first event.
    [[nodiscard]] const Catalog& then() const { return then_; }
    /// What a past reset is taken to be: as today's rules have it, or as it was if they have removed it.
    [[nodiscard]] std::vector<const ResetRule*> resets_for(Ordinal reset) const;
    /// Whether the last event was the last of those that restore a rewind's target.
    [[nodiscard]] bool ends_restoring() const { return state.seq == rewind_.last; }

    State state;

private:
    bool fold_uncommon(const Event& event, const TextTable& texts);
    bool adopt(const Event& event, const TextTable& texts);
    void restore_counts();
    void note_combine(Ordinal stat);

    State then_;
    RewindTargets<Counts> targets_;
    Timeline::Rewind rewind_;
};

}  // namespace waymark::detail
