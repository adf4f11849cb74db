#include "projections/state/counting.hpp"

#include <algorithm>

#include "events/run_note.hpp"

namespace waymark::detail {

namespace {

void combine_into(std::span<Count> counts, Combine combine, const Amount& more) {
    for (Count& count : counts) count.value = combined(combine, count.value, more);
}

/// A count that stands where the run found it takes the run's result, which was rounded call by call. Only a replay
/// under other rules has any that do not.
bool count_run(std::span<Count> counts, Combine combine, const Amount& size, std::string_view data) {
    const RunNote note(data);
    if (!data.empty() && !note.is_whole()) return false;
    for (Count& count : counts) {
        std::optional<Amount> result = combined(combine, count.value, size);
        for (std::size_t index = 0; !data.empty() && index < note.changes(); ++index) {
            const RunNote::Change change = note.change(index);
            if (change.since == count.since && change.before == count.value && change.after) result = change.after;
        }
        count.value = result;
    }
    return true;
}

void count_reset(State& state, Ordinal reset, const Amount& times) {
    combine_into(state.counts.of(Measure::resets, reset), Combine::sum, times);
    if (state.rules) restart_counts(state, state.rules->with_included(reset));
}

}  // namespace

bool count_event(State& state, const Event& event, const TextTable& texts) {
    const auto counts = [&](Measure measure) { return state.counts.of(measure, event.subject); };
    // Outside a rewind, which sets the counts itself, only an import sets a total.
    const auto import_total = [&](Measure measure) {
        if (!state.has_rewinds) combine_into(counts(measure), Combine::last, event.amount);
    };
    const auto combine = [&] { return state.stat_infos[event.subject].combine; };
    using enum EventType;
    switch (event.type) {
        case earned_steadily:
        case earned: combine_into(counts(Measure::earned), Combine::sum, event.amount); break;
        case spent_steadily:
        case spent: combine_into(counts(Measure::spent), Combine::sum, event.amount); break;
        case bought: combine_into(counts(Measure::purchased), Combine::sum, event.amount); break;
        case noted_steadily: combine_into(counts(Measure::stat), Combine::sum, event.amount); break;
        case noted: combine_into(counts(Measure::stat), combine(), event.amount); break;
        case tracked: return count_run(counts(Measure::stat), combine(), event.amount, texts[event.data]);
        case accrued:
        case drained:
            return count_run(counts(event.type == accrued ? Measure::earned : Measure::spent), Combine::sum,
                             run_size(state.currencies[event.subject], event, texts), texts[event.data]);
        case refunded:
            for (Count& count : counts(Measure::spent)) {
                if (count.value) count.value = std::max(*count.value - event.amount, Amount());
            }
            break;
        case earned_set: import_total(Measure::earned); break;
        case spent_set: import_total(Measure::spent); break;
        case purchased_set: import_total(Measure::purchased); break;
        case reset: count_reset(state, event.subject, 1); break;
        case resets_imported: count_reset(state, event.subject, event.amount); break;
        default:
            if (!Counts::is_setting(event.type)) break;
            const Measure measure = Counts::measure_set_by(event.type);
            for (Count& count : state.counts.of(measure, measure == Measure::time ? 0 : event.subject)) {
                if (count.since == event.object) count.value = Counts::value_set_by(event);
            }
    }
    return true;
}

std::vector<Restart> restarts_by(const State& state, std::span<const ResetRule* const> resets) {
    const BoundRules& rules = *state.rules;
    std::vector<Restart> restarts;
    for (const ResetRule* reset : resets) {
        const Ordinal since = reset->self.ordinal;
        for (auto count = rules.counted.lower_bound({since, Measure{}, 0});
             count != rules.counted.end() && std::get<0>(*count) == since; ++count)
            restarts.push_back({since, std::get<1>(*count), std::get<2>(*count)});
        for (std::uint32_t family = 0; family < rules.families.size(); ++family) {
            if (!rules.families[family].since.contains(since)) continue;
            for (const Ordinal stat : state.held_members(family, since))
                restarts.push_back({since, Measure::stat, stat});
        }
    }
    return restarts;
}

void restart_counts(State& state, std::span<const ResetRule* const> resets) {
    for (const auto& [since, measure, subject] : restarts_by(state, resets)) {
        state.counts.add(measure, subject, since).value =
            measure == Measure::time ? std::optional<Amount>(state.time) : std::nullopt;
        if (measure == Measure::stat) state.recount(Kind::stat, subject);
    }
}

Amount run_size(const Currency& before, const Event& event, const TextTable& texts) {
    if (const RunNote note(texts[event.data]); note.is_whole()) return note.own();
    // The smaller total has lost fewer digits: after a reset, earned can dwarf a second's income.
    const bool balance_is_smaller = std::max({event.amount, -event.amount, -before.balance}) < event.total;
    return balance_is_smaller ? event.amount - before.balance : event.total - before.earned;
}

}  // namespace waymark::detail
