#include "migrate/hindsight.hpp"

#include <algorithm>

#include "migrate/imported_counts.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail {

namespace {

/// Whether every condition that reads how often a reset was done is as true of a higher number.
bool only_asks_at_least(const BoundRules& rules, Ordinal reset) {
    bool only = true;
    const auto object = [&](const Condition& leaf) {
        only = only && !(leaf.measure == Measure::resets && leaf.subject.ordinal == reset);
    };
    const auto check = [&](const Condition& condition) {
        if (may_turn_false(condition)) visit_leaves(condition, object);
    };
    visit_lists(
        [&](std::string_view, const auto& entries) {
            for (const auto& entry : entries) {
                if constexpr (requires { entry.conditions; }) std::ranges::for_each(entry.conditions, check);
            }
        },
        rules);
    for (const GoalRule& goal : rules.goals) {
        if (!goal.on) continue;
        for (const Bound& bound : goal.on->bounds) visit_leaves(bound.quantity, object);
    }
    return only;
}

}  // namespace

Hindsight::Hindsight(const State& now, const Timeline& timeline) : timeline_(timeline), moments_(timeline) {
    state.names = now.names;
    state.rules = now.rules;
    state.adopted_at = now.adopted_at;
    state.fit_to_rules();
}

Result<Timeline> Hindsight::timeline_for(const State& now, const EventSource& history) {
    return now.has_rewinds || history.missing() > 0 ? Timeline::of(history, now.seq) : Timeline();
}

void Hindsight::skip_to(const State& moment) {
    then_ = moment;
    Counts counts = std::move(state.counts);
    counts.each([&](Measure measure, Ordinal subject, Count& count) {
        touch(measure, subject, count);
        count.value = was_counted(measure, subject, count.since)
                          ? moment.counts.value(measure, subject, count.since)
                          : unrecorded(measure, subject, count, moment.has_rewinds);
    });
    static_cast<Progress&>(state) = moment;
    state.counts = std::move(counts);
    state.seq = moment.seq;
    state.time = moment.time;
    state.has_rewinds = moment.has_rewinds;
    state.fit_to_rules();
    combined_as_at_.clear();
    pass();
}

/// `then_` must be fitted to its rules.
bool Hindsight::was_counted(Measure measure, Ordinal subject, Ordinal since) const {
    return std::ranges::count(then_.counts.of(measure, subject), since, &Count::since) > 0;
}

/// What a count is after events that were skipped.
std::optional<Amount> Hindsight::unrecorded(Measure measure, Ordinal subject, const Count& count,
                                            bool may_be_undone) const {
    if (has_subject(measure) && subject >= then_.names[kind_measured_by(measure)].size()) return std::nullopt;
    // No reset starts this count again, so the least that it can be serves better than no value for good.
    if (count.since == no_ordinal && only_asks_at_least(*state.rules, subject))
        return may_be_undone ? std::nullopt : count.value;
    return Count::unknown;
}

std::vector<const ResetRule*> Hindsight::resets_for(Ordinal reset) const {
    // Otherwise removing a reset would undo the player's prestige.
    const bool is_removed = state.rules->reset(reset) == nullptr && then_.rules;
    return (is_removed ? then_.rules : state.rules)->with_included(reset);
}

bool Hindsight::fold_uncommon(const Event& event, const TextTable& texts) {
    const auto kind = subject_kind(event.type);
    if (kind && event.subject >= state.names[*kind].size()) return false;
    // A rewind to a moment under other rules goes on with the counts that it judged, up to the end of its action.
    const bool follows_on = then_.seq == state.seq && (repeats_count(event) || event.type == EventType::goals_resumed);
    const bool restores_unknown = skipped_target_ && (state.seq < rewind_.last || follows_on);
    skipped_target_ = restores_unknown && event.ends == Boundary::none;
    then_.seq = state.seq;
    if (!apply_to_catalog(then_, event, texts)) return false;
    if (event.type == EventType::noted || event.type == EventType::tracked) note_combine(event.subject);

    if (event.type == EventType::rules_adopted || (repeats_count(event) && !restores_unknown)) {
        ++state.seq;
        state.time = event.time;
    } else if (!apply(state, event, texts)) {
        return false;
    }
    // Whether a rate ran is a fact of its time.
    if (has_trait(event.type, EventInfo::sets_rate)) state.pause_if_dormant(then_, *kind, event.subject);
    if (event.type == EventType::rules_adopted) {
        for (const auto& [thing, rate] : state.rates) state.pause_if_dormant(then_, thing.first, thing.second);
        for (std::size_t number = 0; number < kind_count; ++number) {
            if (then_.names.tables[number].size() > state.names.tables[number].size()) return false;
        }
    }
    const bool is_reset = event.type == EventType::reset || event.type == EventType::resets_imported;
    if (is_reset && state.rules->reset(event.subject) == nullptr) restart_counts(state, resets_for(event.subject));
    if (event.type == EventType::rewound) {
        rewind_ = Timeline::rewind_at(event, state.seq);
        start_rewind();
        if (event.ends != Boundary::none) skipped_target_ = false;
    }
    return true;
}

/// A note is combined as it was at the time.
void Hindsight::note_combine(Ordinal stat) {
    combined_as_at_.resize(state.stat_infos.size());
    const NameTable& names = then_.names[Kind::stat];
    if (stat >= names.size() || std::exchange(combined_as_at_[stat], then_.adopted_at) == then_.adopted_at) return;
    const auto* rule = static_cast<const StatRule*>(then_.rules->entry(Kind::stat, stat, names[stat]));
    state.stat_infos[stat].combine = rule != nullptr ? rule->combine : Combine::last;
}

void Hindsight::touch(Measure measure, Ordinal subject, const Count& count) {
    if (!has_subject(measure) || !timeline_.always_outlasts(kind_measured_by(measure), subject))
        moments_.touch({measure, subject, count.since}, count.value);
}

void Hindsight::touch_counts_of(const Event& event) {
    const auto kind = subject_kind(event.type);
    for (const Measure measure : Counts::measures) {
        if (has_subject(measure) ? kind != kind_measured_by(measure) : event.type != EventType::time_count_set)
            continue;
        const Ordinal subject = has_subject(measure) ? event.subject : 0;
        for (const Count& count : state.counts.of(measure, subject)) touch(measure, subject, count);
    }
    if (event.type != EventType::reset && event.type != EventType::resets_imported) return;
    for (const auto& [since, measure, subject] : restarts_by(state, resets_for(event.subject)))
        touch(measure, subject, {since, state.counts.value(measure, subject, since)});
}

bool Hindsight::outlasts_rewind(Measure measure, Ordinal subject) const {
    return has_subject(measure) && timeline_.outlasts(rewind_.first, kind_measured_by(measure), subject);
}

/// The events that restore the rest change no count.
void Hindsight::start_rewind() {
    restored_counts_.clear();
    const auto past = moments_.go_back(rewind_.target, [this](const CountKey& key) { return value_of(key); });
    skipped_target_ = !past;
    if (past) {
        for (const auto& [key, value] : *past) set_count(key, value);
        return;
    }
    if (then_.rules) then_.fit_to_rules();
    state.counts.each([&](Measure measure, Ordinal subject, const Count& count) {
        if (was_counted(measure, subject, count.since)) return;
        touch(measure, subject, count);
        set_count({measure, subject, count.since}, unrecorded(measure, subject, count, true));
    });
}

void Hindsight::set_count(const CountKey& key, const std::optional<Amount>& value) {
    const auto [measure, subject, since] = key;
    if (outlasts_rewind(measure, subject)) return;
    Event& setting = restored_counts_.emplace_back(Counts::setting(measure, subject, {since, value}));
    setting.time = state.time;
    static const TextTable no_texts;
    (void)apply(state, setting, no_texts);
    state.seq = rewind_.first;
}

}  // namespace waymark::detail
