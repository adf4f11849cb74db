#pragma once

#include <span>

#include "events/amount_sum.hpp"
#include "events/batch.hpp"
#include "projections/state/counting.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

[[nodiscard]] bool apply_uncommon(State& state, const Event& event, const TextTable& texts);
/// Call for the event of a merged run, which includes what its subject's rate brought up to its last call.
void follow_run(State& state, const Event& event, const TextTable& texts);

/// Folds one fact into `state`. It refuses nothing and consults no goal.
/// False only for an event that no Waymark writes, such as one about an ordinal that does not exist.
[[nodiscard, gnu::always_inline]] inline bool apply(State& state, const Event& event, const TextTable& texts) {
    ++state.seq;
    state.time = event.time;
    if (!is_common(event.type)) return apply_uncommon(state, event, texts);
    if (event.subject >= state.currencies.size()) return false;

    if (state.counts.has_currencies() && !count_event(state, event, texts)) return false;
    Currency& currency = state.currencies[event.subject];
    if (event.type == EventType::earned) {
        add_to(currency.balance, event.amount);
        add_to(currency.earned, event.amount);
        return event.object == no_ordinal || event.object < state.goals.size();
    } else if (event.type == EventType::spent) {
        take_from(currency.balance, event.amount);
        add_to(currency.spent, event.amount);
        return event.object == no_ordinal || event.object < state.generators.size();
    } else {
        currency.balance = event.amount;
        currency.earned = event.total;
        if (!state.rates.empty()) follow_run(state, event, texts);
    }
    return true;
}

/// The `damaged` error for the event that `apply` has just turned down.
[[nodiscard]] Error senseless_event(const State& state);

[[nodiscard]] Status fold(State& state, std::span<const Event> events, const TextTable& texts);

/// Advances `state` through `history` to the end of the action that holds event `until`, or to the end.
[[nodiscard]] Status replay(State& state, const EventSource& history, Seq until = ~Seq{0});

/// For a state restored from a snapshot, whose names are in place: sets `rules` from the `data` of the event
/// `adopted_at`. False if the two do not fit.
[[nodiscard]] bool restore_rules(State& state, std::string_view adoption);

}  // namespace waymark::detail
