#pragma once

#include <string_view>
#include <waymark/action.hpp>

#include "events/batch.hpp"
#include "projections/rules/verbs.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// Validates an action at the state's time, and puts the events it causes in the empty `out`, without their time and
/// goals. After a refusal, `out` may hold some of them. A merged call gives the event of its plain form.
/// The state changes only while groups and counted uses are tried on it.
[[nodiscard]] Status decide(State& state, const Action& action, EventBatch& out);

/// An id, and what the save's names give for it.
struct ResolvedId {
    std::string_view id;
    Ordinal ordinal = no_ordinal;
};

[[nodiscard]] inline ResolvedId resolve_subject(const Catalog& catalog, Verb verb, std::string_view id) {
    return {id, is_known(verb) && info_of(verb).kind ? catalog.names[*info_of(verb).kind].find(id) : no_ordinal};
}

[[nodiscard]] Status check_transfer(const State& state, Verb verb, const ResolvedId& subject, Amount amount);

/// Whether a verb is about one number of a currency or a stat.
[[nodiscard]] inline bool is_call(Verb verb) {
    return is_known(verb) && (info_of(verb).kind == Kind::currency || info_of(verb).kind == Kind::stat);
}
/// `decide` for such a verb, without an `Action`. It gives one event, or none for a rate that is set already.
[[nodiscard]] Status decide_call(const State& state, Verb verb, const ResolvedId& subject, const Amount& number,
                                 EventBatch& out, bool passes_cap = false);
[[nodiscard]] Status decide_note(const State& state, const ResolvedId& subject, const Amount& amount, EventBatch& out);
[[nodiscard]] Status decide_rate(const State& state, Kind kind, const ResolvedId& subject, const Amount& per_second,
                                 EventBatch& out);
[[nodiscard]] Status decide_balance(const State& state, const ResolvedId& currency, const Amount& amount,
                                    EventBatch& out);
/// How much of `amount` a currency can earn under its cap.
[[nodiscard]] Amount what_fits(const State& state, Ordinal currency, const Amount& amount);
/// The event of a transfer that is allowed.
[[nodiscard]] inline Event transfer_event(const State& state, Verb verb, Ordinal currency, const Amount& amount,
                                          bool passes_cap = false) {
    using enum EventType;
    const EventType type = verb == Verb::refund ? refunded : info_of(verb).is(VerbInfo::debits) ? spent : earned;
    const bool is_capped = state.rules->has_caps && type == earned && !passes_cap;
    return {.type = type, .subject = currency, .amount = is_capped ? what_fits(state, currency, amount) : amount};
}
/// The event that brings a rate in line with the rules and the state: it stops at the cap or at 0, and only a sum has
/// one.
[[nodiscard]] std::optional<Event> rate_correction(const State& state, Kind kind, Ordinal ordinal);

/// Adds the events that turn the value `key` from `before` into `after`, if that is large and they are few, so that the
/// save grows by the change. False if they are not.
[[nodiscard]] bool add_patches(Ordinal key, const JsonValue& before, const JsonValue& after, EventBatch& out);

/// Fails as `too_large` if one action may not record so much.
[[nodiscard]] Status check_size(const EventBatch& action);

/// Of a family member, a value key, a checkpoint or a receipt.
[[nodiscard]] Status check_new_id(std::string_view id);
/// Refuses a negative number for a shared sum.
[[nodiscard]] Status check_grows(const State& state, const ResolvedId& stat, const Amount& number);
[[nodiscard]] bool notes_shared_sum(const State& state, const Action& action);
/// Whether it goes into the open run. A receipt makes a call of every frame an ordinary action.
[[nodiscard]] inline bool merges(const Action& action) {
    return info_of(action.verb).is(VerbInfo::merges) && action.receipt.empty();
}

[[nodiscard]] Status decide_receipt(State& state, const Action& action, EventBatch& out);
[[nodiscard]] Status decide_group(State& state, const Action& action, EventBatch& out);
[[nodiscard]] Status decide_counted_use(State& state, const Action& action, EventBatch& out);

}  // namespace waymark::detail
