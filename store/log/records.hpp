#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "events/codec/head.hpp"

namespace waymark::detail {

/// Returns whether to go on.
using RecordVisitor = std::function<bool(std::string_view record)>;

/// Chunks and snapshots, not yet checked. Any thread may read them. Everything throws `Failure`.
class Chunks {
public:
    virtual ~Chunks() = default;

    /// In order, from the one that holds the event after `after`.
    virtual void each_chunk(Seq after, const RecordVisitor& visit) const = 0;
    /// Of the snapshots among the packed chunks: the last one up to `seq`, and the first one past it. Empty if none.
    [[nodiscard]] virtual std::string snapshot_until(Seq seq) const = 0;
    [[nodiscard]] virtual std::string snapshot_after(Seq seq) const = 0;
};

/// The records of one history, in the database or in a file. Only the head has been checked.
class Records : public Chunks {
public:
    [[nodiscard]] virtual const Head& head() const = 0;
    /// Empty if there is no open run.
    [[nodiscard]] virtual std::string run() const = 0;
    /// The one from the last clean close, if it is kept here.
    [[nodiscard]] virtual std::string closing_snapshot() const { return {}; }
};

/// Visits what follows event `after`, at which a record ends, in the order of an exported file: chunks with their
/// snapshots, the run, the head. No record is visited before it has passed its checksum and followed on from the last,
/// but for the gaps that the head admits.
void each_record(const Records& records, Seq after, const RecordVisitor& visit);

/// Those of the chunks from the one that holds the event after `after`.
[[nodiscard]] std::vector<SyncMark> marks_after(const Chunks& chunks, Seq after);

/// A chunk of the events after `after` and up to `until`, which are ends of actions in `chunk`.
[[nodiscard]] std::string part_of_chunk(std::string_view chunk, Seq after, Seq until);

/// The part of a history that a chunk or a run holds. A snapshot starts where it ends.
struct Extent {
    Position before;
    Position after;
    GameTime start_time = 0;
};
[[nodiscard]] Extent extent_of(std::string_view record);

/// The `damaged` failure for a history that lacks the events after `seq`.
[[noreturn]] void events_missing(Seq seq);

}  // namespace waymark::detail
