#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "events/codec/chunk.hpp"

/// The small records that say where a history ends. Decoding throws `Failure`.
namespace waymark::detail {

/// No head or witness record is longer.
inline constexpr std::size_t head_record_bytes = 8192;

/// What a list of slots shows.
struct Headline {
    std::string game_id;
    std::string game_version;
    std::string chapter_id;
    std::string chapter_name;
    std::uint32_t chapters_completed = 0;
    std::uint32_t chapters_total = 0;
    /// What `game.summary` asks for, as a JSON object. Empty if it asks for nothing.
    std::string fields;
    bool operator==(const Headline&) const = default;
};

struct Head {
    /// Counts commits. It alone shows the loss of one that only carried the open run further.
    std::uint64_t revision = 0;
    /// The end of the chunks that never change. Loose chunks follow up to `sealed`, then the open run up to `last`.
    Seq packed = 0;
    std::uint32_t loose_chunks = 0;
    Seq sealed = 0;
    Position last;
    GameTime time = 0;
    /// Milliseconds since 1970 at which the last event was written.
    std::int64_t written_at = 0;
    Headline headline;
    /// The last snapshot among the packed chunks, which decides when the next is due.
    Seq snapshot_seq = 0;
    std::uint32_t snapshot_bytes = 0;
    /// How many old events are gone, by damage or by trimming. A snapshot follows the last gap.
    Seq missing = 0;
    /// The latest format among its records. File headers repeat it.
    std::uint32_t format = 1;
    /// The gaps up to this event were meant. Its snapshot has a `TrimNote`.
    Seq trimmed = 0;
    bool operator==(const Head&) const = default;
};

/// How much of the second copy is synced and never changes: so many bytes, with the events up to `seq`.
struct CopyMark {
    Seq seq = 0;
    std::uint64_t bytes = 0;
    bool operator==(const CopyMark&) const = default;
};

/// What a save folder is known to hold, kept outside the database.
struct Witness {
    Head head;
    /// Which log and second copy in the folder are the save's. 0 while the save is being created.
    std::uint32_t generation = 0;
    /// No writer has touched the second copy since it was completed.
    bool closed = false;
    CopyMark copied;
    bool operator==(const Witness&) const = default;
};

[[nodiscard]] std::string encode_head(const Head& head);
[[nodiscard]] Head decode_head(std::string_view record);
[[nodiscard]] std::string encode_witness(const Witness& witness);
[[nodiscard]] Witness decode_witness(std::string_view record);

}  // namespace waymark::detail
