#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "events/batch.hpp"
#include "events/codec/column.hpp"
#include "events/codec/history_hash.hpp"
#include "events/codec/record.hpp"

/// A chunk is a record of consecutive whole actions, stored column by column. All of this throws `Failure`.
namespace waymark::detail {

/// A place in a history: just after event `seq`.
struct Position {
    Seq seq = 0;
    HistoryHash hash = 0;
    bool operator==(const Position&) const = default;
};

/// A chunk that is checked and decompressed. Reusing one saves allocations.
struct Columns {
    std::uint32_t format = format_version;
    Position before;
    Position after;
    GameTime start_time = 0;
    std::string texts;
    std::string shapes;
    std::string shape_numbers;
    std::string time_steps;
    std::string exponent_steps;
    std::string coefficients;

    [[nodiscard]] std::size_t bytes() const {
        return texts.size() + shapes.size() + shape_numbers.size() + time_steps.size() + exponent_steps.size() +
               coefficients.size();
    }
};

class ChunkEncoder {
public:
    /// The chunk's format is `format`, or a later one if the types of its events need that.
    /// `events` follow `before`, and bring the hash to `hash_after`. Events that no reader would accept are refused.
    /// Of `marks`, which are in order, it takes those that come before one of the events.
    [[nodiscard]] std::string encode(RecordKind kind, Position before, HistoryHash hash_after,
                                     std::span<const Event> events, const TextTable& texts, std::uint32_t format = 1,
                                     std::span<const SyncMark> marks = {});

private:
    Columns columns_;
    ColumnPacker packer_;
};

/// Reading has two halves, so that they can run on two threads.
void unpack_chunk(std::string_view record, RecordKind kind, ColumnUnpacker& unpacker, Columns& columns);
/// Replaces the content of `batch` with the chunk's events, validated and upgraded.
void expand_chunk(const Columns& columns, EventBatch& batch);

struct Chunk {
    Position before;
    Position after;
    EventBatch batch;
    std::uint32_t format = 1;

    /// The hash just after event `seq`, from `before.seq` to `after.seq`, worked out from the events.
    [[nodiscard]] HistoryHash hash_at(Seq seq) const {
        return extend_hash(before.hash, std::span{batch.events}.first(seq - before.seq), batch.texts);
    }
};

[[nodiscard]] std::vector<SyncMark> marks_in(std::string_view chunk);

/// Both halves, and a test of the hash that the chunk claims.
[[nodiscard]] Chunk decode_chunk(std::string_view record, RecordKind kind);

}  // namespace waymark::detail
