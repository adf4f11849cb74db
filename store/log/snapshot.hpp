#pragma once

#include <string>
#include <string_view>

#include "events/codec/chunk.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// The record of a state whose history has that hash. Empty if the state is too large to have one.
[[nodiscard]] std::string encode_snapshot(const State& state, HistoryHash hash);

struct Snapshot {
    /// Without its `rules`, which the event `adopted_at` holds.
    State state;
    HistoryHash hash = 0;
};

/// These throw `Failure`.
[[nodiscard]] Snapshot decode_snapshot(std::string_view record);
[[nodiscard]] Position snapshot_position(std::string_view record);
[[nodiscard]] GameTime snapshot_time(std::string_view record);

}  // namespace waymark::detail
