#pragma once

#include <tuple>

#include "migrate/moments.hpp"
#include "migrate/walk.hpp"

namespace waymark::detail {

/// The lens through which today's conditions can be asked of any moment. The recorded facts stay as they were, but the
/// state has today's names and rules, and counts what those ask for.
class Hindsight {
public:
    /// `now` is the state at the end of what will be folded.
    Hindsight(const State& now, const Timeline& timeline);
    /// Reads the timeline only if there are rewinds or gaps.
    [[nodiscard]] static Result<Timeline> timeline_for(const State& now, const EventSource& history);

    /// False as for `apply`.
    [[nodiscard]] bool fold(const Event& event, const TextTable& texts) {
        if (moments_.is_recording()) touch_counts_of(event);
        if (!(is_common(event.type) ? apply(state, event, texts) : fold_uncommon(event, texts))) return false;
        pass();
        return true;
    }
    /// Whether `apply` does as well as `fold` for income among the next so many events.
    [[nodiscard]] bool leaves_income_alone(std::size_t events) const {
        return !state.counts.has_currencies() && moments_.is_idle_until(state.seq + events);
    }
    /// Goes on from the state that the save had at a later moment. What it did not count then is unknown.
    void skip_to(const State& moment);

    /// Only the names and rules that the save had at the time. The rules are null before the first event.
    [[nodiscard]] const Catalog& then() const { return then_; }
    /// What a past reset is taken to be: as today's rules have it, or as it was if they have removed it.
    [[nodiscard]] std::vector<const ResetRule*> resets_for(Ordinal reset) const;

    /// The latest rewind.
    [[nodiscard]] const Timeline::Rewind& rewind() const { return rewind_; }
    /// Whether the last event was the last of those that restore a rewind's target.
    [[nodiscard]] bool ends_restoring() const { return state.seq == rewind_.last; }
    /// What that rewind did to today's counts, as events for whoever watches them.
    [[nodiscard]] const std::vector<Event>& restored_counts() const { return restored_counts_; }

    State state;

private:
    /// The measure, the subject and the reset.
    using CountKey = std::tuple<Measure, Ordinal, Ordinal>;

    [[nodiscard]] std::optional<Amount> value_of(const CountKey& key) const {
        return state.counts.value(std::get<0>(key), std::get<1>(key), std::get<2>(key));
    }
    void pass() {
        moments_.pass(state.seq, [this](const CountKey& key) { return value_of(key); });
    }
    bool fold_uncommon(const Event& event, const TextTable& texts);
    void note_combine(Ordinal stat);
    void touch(Measure measure, Ordinal subject, const Count& count);
    void touch_counts_of(const Event& event);
    void start_rewind();
    void set_count(const CountKey& key, const std::optional<Amount>& value);
    [[nodiscard]] bool outlasts_rewind(Measure measure, Ordinal subject) const;
    [[nodiscard]] bool was_counted(Measure measure, Ordinal subject, Ordinal since) const;
    [[nodiscard]] std::optional<Amount> unrecorded(Measure measure, Ordinal subject, const Count& count,
                                                   bool may_be_undone) const;

    Timeline timeline_;
    State then_;
    /// By stat, the adoption whose `combine` the state has.
    std::vector<Seq> combined_as_at_;
    Moments<CountKey, std::optional<Amount>> moments_;
    Timeline::Rewind rewind_;
    /// Whether the walk skipped the rewind's target, so that only its own events tell of the counts there.
    bool skipped_target_ = false;
    std::vector<Event> restored_counts_;
};

}  // namespace waymark::detail
