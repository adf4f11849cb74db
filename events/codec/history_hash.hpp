#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "events/batch.hpp"

namespace waymark::detail {

/// A hash of all events up to some point, whatever their packing. That of no events is 0.
using HistoryHash = std::uint64_t;

[[nodiscard]] HistoryHash extend_hash(HistoryHash before, std::span<const Event> events, const TextTable& texts);

/// Sixteen hexadecimal digits.
[[nodiscard]] std::string hash_text(HistoryHash hash);

}  // namespace waymark::detail
