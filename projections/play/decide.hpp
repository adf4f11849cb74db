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
/// `decide` for `note` and `track`, without an `Action`.
[[nodiscard]] Status decide_note(const State& state, const ResolvedId& subject, const Amount& amount, EventBatch& out);

/// Adds the events that turn the value `key` from `before` into `after`, if that is large and they are few, so that the
/// save grows by the change. False if they are not.
[[nodiscard]] bool add_patches(Ordinal key, const JsonValue& before, const JsonValue& after, EventBatch& out);

/// Fails as `too_large` if one action may not record so much.
[[nodiscard]] Status check_size(const EventBatch& action);

[[nodiscard]] Status decide_group(State& state, const Action& action, EventBatch& out);
[[nodiscard]] Status decide_counted_use(State& state, const Action& action, EventBatch& out);

}  // namespace waymark::detail
