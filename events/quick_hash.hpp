#pragma once

#include <cstddef>
#include <string_view>

namespace waymark::detail {

/// From the length and three bytes, for caches in which a collision only costs time.
[[nodiscard]] inline std::size_t quick_hash(std::string_view text) {
    if (text.empty()) return 0;
    const auto byte = [&](std::size_t at) { return std::size_t{static_cast<unsigned char>(text[at])}; };
    return text.size() + byte(0) * 3 + byte(text.size() / 2) * 10 + byte(text.size() - 1) * 7;
}

}  // namespace waymark::detail
