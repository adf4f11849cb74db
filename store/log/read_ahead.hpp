#pragma once

#include <functional>

#include "store/log/records.hpp"

namespace waymark::detail {

/// Returns whether to go on.
using ColumnsVisitor = std::function<bool(const Columns&)>;

/// Visits each chunk from the one that holds the event after `after`, unpacked, on the calling thread. Once a scan
/// has proved long, a second thread reads, checks and decompresses ahead of it. Returns false if it was stopped.
bool each_unpacked_chunk(const Records& records, Seq after, const ColumnsVisitor& visit);

}  // namespace waymark::detail
