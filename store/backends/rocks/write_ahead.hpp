#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "events/codec/bytes.hpp"

/// The layout of RocksDB's write-ahead log: blocks of fragments, each after a checksum, a length and a type.
namespace waymark::detail::write_ahead {

inline constexpr std::size_t block_bytes = 32768;
inline constexpr std::size_t header_bytes = 7;

[[nodiscard]] inline bool is_log(std::string_view file) { return file.ends_with(".log"); }

/// Removes the fragment that the rest of a block starts with, and returns its content. Nothing if none is there.
inline std::optional<std::string_view> take_fragment(std::string_view& block) {
    constexpr std::size_t length_at = 4;
    if (block.size() < header_bytes) return std::nullopt;
    const std::size_t length = load<std::uint16_t>(&block[length_at]);
    const char type = block[header_bytes - 1];
    if (type < 1 || type > 4 || length > block.size() - header_bytes) return std::nullopt;
    const std::string_view content = block.substr(header_bytes, length);
    block.remove_prefix(header_bytes + length);
    return content;
}

}  // namespace waymark::detail::write_ahead
