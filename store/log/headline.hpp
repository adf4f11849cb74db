#pragma once

#include "events/batch.hpp"
#include "events/codec/head.hpp"
#include "projections/state/state.hpp"

/// What a list of slots shows of a state. Everything throws `Failure`.
namespace waymark::detail {

[[nodiscard]] Headline headline_of(const State& state);
/// The headline's `fields` as they stand after an open run. `state` is left as it was.
[[nodiscard]] std::string summary_fields_after(State& state, const EventBatch& run);

}  // namespace waymark::detail
