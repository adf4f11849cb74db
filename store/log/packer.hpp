#pragma once

#include <string>
#include <vector>

#include "events/codec/head.hpp"
#include "projections/state/state.hpp"
#include "store/log/storage.hpp"

namespace waymark::detail {

/// The records of one atomic write. Writing it twice does no harm, so a failed write is simply repeated.
struct Commit {
    /// Chunks and snapshots that will never change, in order.
    std::vector<std::string> packed;
    /// If not empty, the last of the head's loose chunks.
    std::string loose;
    /// How many loose chunks there were. Those beyond the head's count have been merged away.
    std::uint32_t loose_before = 0;
    std::string run;
    std::string closing_snapshot;
    Head head;
    std::string head_record;
};

/// Turns events into records. It folds them into a state of its own, so snapshots cost the game's thread nothing.
/// It touches no file. After a `Failure` it is of no further use.
class Packer {
public:
    /// The end of a history that has been written.
    struct Start {
        Head head;
        /// At `head.sealed`.
        State state;
        HistoryHash packed_hash = 0;
        /// The events of the loose chunks.
        EventBatch loose;
        /// And their marks.
        std::vector<SyncMark> marks;
    };

    Packer(const Storage& storage, Start start);

    /// After the events that were added.
    [[nodiscard]] const State& state() const { return state_; }
    /// Takes whole actions.
    void add(std::span<const Event> events, const TextTable& texts);
    /// Has a mark stored with the event after it, which must not be in a chunk yet. Marks come in order.
    void mark(const SyncMark& mark);
    /// Marks the end of what was added, where `run` is the open run.
    void mark_end(const EventBatch& run);
    /// Those that no chunk holds yet.
    [[nodiscard]] std::vector<SyncMark> pending_marks() const;
    /// Ends the commit of what was added. `closing` merges the loose chunks and takes a snapshot, for a quick opening.
    [[nodiscard]] Commit finish(const EventBatch& run, bool closing, std::int64_t now);

private:
    void take(std::span<const Event> events, const TextTable& texts);
    /// Whether a checkpoint this many events after the last snapshot gets one.
    [[nodiscard]] bool earns_snapshot(std::uint64_t events) const;
    void pack(bool at_checkpoint);
    void write_loose(bool closing);

    Storage storage_;
    Head head_;
    State state_;
    /// The events since the last packed chunk.
    EventBatch loose_;
    std::vector<SyncMark> marks_;
    std::size_t loose_text_bytes_ = 0;
    /// Of the chunks that this packer has made.
    std::uint64_t bytes_since_snapshot_ = 0;
    HistoryHash packed_hash_;
    HistoryHash sealed_hash_;
    /// The end of what is in some chunk already.
    Position written_;
    bool headline_stale_ = false;
    ChunkEncoder encoder_;
    Commit commit_;
};

}  // namespace waymark::detail
