#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The smallest form of some Cap'n Proto messages, for a save code. It needs no schema: it writes their trees without
/// the pointers, keeps shapes, numbers and texts apart, and compresses those. Both throw `Failure`.
namespace waymark::detail {

[[nodiscard]] std::string squeeze(std::span<const std::string> messages);
/// The messages have the same content, but perhaps not the same bytes.
[[nodiscard]] std::vector<std::string> unsqueeze(std::string_view bytes);

}  // namespace waymark::detail
