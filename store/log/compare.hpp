#pragma once

#include <waymark/safekeeping.hpp>

#include "store/log/backend.hpp"
#include "store/log/stored_history.hpp"
#include "store/platform/disk.hpp"

/// How two histories stand to each other. Everything throws `Failure`.
namespace waymark::detail {

[[nodiscard]] SaveSummary summary_of(const Head& head);

[[nodiscard]] Comparison compare_histories(const StoredHistory& file, const StoredHistory& save);
/// Whether `history` holds all the play of `other`, whose further events, if any, opening a save would make again.
[[nodiscard]] bool has_all_play_of(const StoredHistory& history, const StoredHistory& other);
/// Whether `other` was paid for a shared goal, and `history` was not. If an opening did that, the next would not do it
/// again, since the profile has the goal by then.
[[nodiscard]] bool lacks_reward_of(const StoredHistory& history, const StoredHistory& other);
/// Whether it holds every event of `other`, so that nothing is lost with that.
[[nodiscard]] bool has_all_events_of(const StoredHistory& history, const StoredHistory& other);
/// The same for whatever records are intact in a file.
[[nodiscard]] bool has_all_events_in(const StoredHistory& history, const std::shared_ptr<const File>& file);
[[nodiscard]] bool has_all_events_in(const StoredHistory& history, Remains remains);
/// Whether a write-ahead log has intact records after its first `readable` bytes, and events that `history` lacks.
[[nodiscard]] bool hides_events(const std::shared_ptr<const File>& log, std::uint64_t readable,
                                const std::function<StoredHistory()>& history);
/// Whether `other` has events that are in a gap of `history`.
[[nodiscard]] bool fills_gap(const StoredHistory& other, const StoredHistory& history);
[[nodiscard]] bool fills_gap(const File& other, const StoredHistory& history);
/// Whether the events that both have are more than the start of a new game.
[[nodiscard]] bool share_play(const StoredHistory& left, const StoredHistory& right);

}  // namespace waymark::detail
