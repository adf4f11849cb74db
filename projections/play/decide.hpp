#pragma once

#include <string_view>
#include <waymark/action.hpp>

#include "events/batch.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// Validates an action and puts the events it causes in the empty `out`, without their time, reason and goals.
/// After a refusal, `out` may hold some of them. The action must not be a transfer.
[[nodiscard]] Status decide(const State& state, const Action& action, EventBatch& out);

/// A transfer is one event, and so frequent that the caller builds that in place.
[[nodiscard]] inline bool is_transfer(Verb verb) {
    return verb == Verb::earn || verb == Verb::accrue || verb == Verb::spend;
}
/// `ordinal` is what the save's names give for `currency`.
[[nodiscard]] Status check_transfer(const State& state, Verb verb, std::string_view currency, Ordinal ordinal,
                                    Amount amount);

}  // namespace waymark::detail
