#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <waymark/safekeeping.hpp>

#include "store/platform/memory_disk.hpp"

namespace waymark::detail {

class LockKeeper;

/// Where saves are kept, and how they are packed. Only tests change more than the options of opening: they swap the
/// disk, and shrink the sizes so that a short history is merged and has snapshots. No reader depends on these numbers.
struct Storage {
    Store store = Store::standard;
    /// How long merged calls alone may wait for a sync, in milliseconds.
    std::int64_t income_sync_ms = 10'000;
    Disk* disk = &default_disk();
    /// The bytes past which a writer trims the history.
    std::optional<std::uint64_t> history_limit{};

    /// Loose chunks are merged for good once they hold this many events.
    std::size_t chunk_events = 4096;
    /// A commit of this many events is large enough to be packed as it is.
    std::size_t large_commit = 800;
    std::uint32_t loose_chunks = 64;
    /// Snapshots are at least this many events apart, and this many times smaller than the events between them.
    std::size_t snapshot_events = 32768;
    std::size_t snapshot_ratio = 40;
    /// A checkpoint gets a snapshot if the last one is this many events back, and smaller than they are.
    std::size_t checkpoint_events = 1024;
    /// The second copy is synced whenever it has grown by this much.
    std::uint64_t copy_sync_bytes = std::uint64_t{16} << 20U;
    /// A one-file save takes its tail in whenever that has grown to this size.
    std::uint64_t tail_bytes = std::uint64_t{4} << 20U;
    /// Without the writer thread, `flush`, `close` and a crowded queue commit.
    bool writer_thread = has_threads;
    /// Of a save that a game has open.
    std::shared_ptr<LockKeeper> locks{};
};

}  // namespace waymark::detail
