#pragma once

#include <functional>

#include "store/log/records.hpp"

namespace waymark::detail {

/// Returns whether to go on.
using ChunkVisitor = std::function<bool(const Chunk&)>;

/// Visits each chunk from the one that holds the event after `after`, decoded, on the calling thread. Once a scan
/// has proved long, a second thread reads, checks and decompresses ahead of it, and does as much of the rest of
/// the decoding as it has time for. Returns false if it was stopped.
bool each_decoded_chunk(const Records& records, Seq after, const ChunkVisitor& visit);

}  // namespace waymark::detail
