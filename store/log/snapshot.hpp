#pragma once

#include <string>
#include <string_view>

#include "events/codec/chunk.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// The record of a state whose history has that hash. Empty if the state is too large to have one.
[[nodiscard]] std::string encode_snapshot(const State& state, HistoryHash hash);
/// The same for one that trimming leaves after a gap. Its rules may have been adopted in that gap, so it holds them,
/// unless a later snapshot does.
[[nodiscard]] std::string encode_snapshot(const State& state, HistoryHash hash, const TrimNote& note, bool with_rules);

struct Snapshot {
    /// Without its `rules`, which the event `adopted_at` holds.
    State state;
    HistoryHash hash = 0;
};

/// These throw `Failure`.
[[nodiscard]] Snapshot decode_snapshot(std::string_view record);
[[nodiscard]] Position snapshot_position(std::string_view record);
[[nodiscard]] GameTime snapshot_time(std::string_view record);
/// Whether trimming left it.
[[nodiscard]] bool has_trim_note(std::string_view record);
/// Whether trimming left it only for its rules.
[[nodiscard]] bool is_for_rules(std::string_view record);
/// Null if it has none.
[[nodiscard]] std::shared_ptr<const TrimNote> trim_note_in(std::string_view record);
/// The `data` of the event `adopted_at`, if it holds that. Otherwise empty.
[[nodiscard]] std::string rules_in(std::string_view record, Seq adopted_at);

}  // namespace waymark::detail
