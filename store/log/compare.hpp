#pragma once

#include <waymark/safekeeping.hpp>

#include "store/log/stored_history.hpp"

/// How two histories stand to each other. Everything throws `Failure`.
namespace waymark::detail {

[[nodiscard]] SaveSummary summary_of(const Head& head);

[[nodiscard]] Comparison compare_histories(const StoredHistory& file, const StoredHistory& save);
/// Whether `history` holds all the play of `other`, whose further events, if any, opening a save would make again.
[[nodiscard]] bool has_all_play_of(const StoredHistory& history, const StoredHistory& other);

}  // namespace waymark::detail
