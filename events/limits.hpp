#pragma once

#include <cstddef>
#include <cstdint>

/// Bounds on what is accepted from files and games. docs/durability.md states them for users.
namespace waymark::detail::limits {

inline constexpr std::size_t id_bytes = 1024;
inline constexpr std::size_t why_bytes = 4096;
/// A summary's fields: how many, each one's key, and all of them as JSON.
inline constexpr std::size_t summary_fields = 16;
inline constexpr std::size_t summary_key_bytes = 100;
inline constexpr std::size_t summary_bytes = 3000;
inline constexpr std::size_t value_bytes = std::size_t{4} << 20U;
/// It is stored with one more.
inline constexpr std::size_t packed_bytes = value_bytes - 1;
/// A rules file, map, old save or Godot resource.
inline constexpr std::size_t text_file_bytes = std::size_t{32} << 20U;
/// Arrays, tables and conditions inside each other.
inline constexpr int nesting = 100;
inline constexpr std::size_t group_actions = 100'000;
/// Of one action, before the goals that it completes.
inline constexpr std::size_t action_events = 500'000;
inline constexpr std::size_t action_text_bytes = std::size_t{64} << 20U;
/// The action line that a receipt keeps.
inline constexpr std::size_t receipt_bytes = std::size_t{64} << 10U;
/// Of generators or items. Every count up to this is an exact `Amount`.
inline constexpr std::int64_t count = 999'999'999'999'999'999;
/// Game time stays exact as a JSON number in any reader.
inline constexpr std::int64_t time = (std::int64_t{1} << 53) - 1;

}  // namespace waymark::detail::limits
