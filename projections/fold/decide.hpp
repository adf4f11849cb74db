#pragma once

#include <string>
#include <string_view>
#include <waymark/action.hpp>

#include "events/batch.hpp"
#include "projections/fold/state.hpp"
#include "projections/text/canonical.hpp"

namespace waymark::detail {

/// Validates an action and adds the events it causes to `out`, without their time, reason and goals.
/// After a refusal, `out` may hold some of them.
[[nodiscard]] Status decide(const State& state, const Action& action, EventBatch& out);

/// The same for earning and spending. To `accrue` is decided as to `earn`.
[[nodiscard]] Status decide_transfer(const State& state, Verb verb, std::string_view currency, Amount amount,
                                     EventBatch& out);

}  // namespace waymark::detail
