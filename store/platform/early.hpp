#pragma once

/// `WAYMARK_CONSTRUCT_EARLY(rank)` before a static object has it constructed before a game's own, by rising rank, and
/// so destroyed after them. That is only of use where RocksDB is absent, or is a shared library and so older still.
#if defined(__GNUC__) && (defined(__ELF__) || !WAYMARK_WITH_ROCKSDB)
#define WAYMARK_CONSTRUCT_EARLY(rank) [[gnu::init_priority(100 + (rank))]]
#define WAYMARK_CAN_CONSTRUCT_EARLY true
#else
#define WAYMARK_CONSTRUCT_EARLY(rank)
#define WAYMARK_CAN_CONSTRUCT_EARLY false
#endif
