#pragma once

#include "store/log/backend.hpp"

namespace waymark::detail {

/// A history to be written all at once.
struct NewHistory {
    const EventSource& events;
    /// The events after this one are the open run.
    Seq sealed;
    std::int64_t written_at;
    /// It ends with the action that holds this event.
    Seq until = ~Seq{0};
    std::vector<SyncMark> marks{};
};

/// Packs it afresh, in bounded memory. The events and `storage` must outlive the result.
[[nodiscard]] Commits commits_of(const NewHistory& history, const Storage& storage);
/// The same for all of a stored history. One that has gaps keeps its chunks and snapshots as they are.
[[nodiscard]] Commits commits_of(const StoredHistory& history, const Storage& storage);

}  // namespace waymark::detail
