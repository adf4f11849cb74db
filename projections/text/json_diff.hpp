#pragma once

#include <optional>
#include <string>
#include <vector>

#include "projections/text/json_value.hpp"

namespace waymark::detail {

/// Patches that turn one value into another, in order. There is at least one. Nothing if they would be many, or not
/// much shorter than `after`. Pieces that the two values share are not parsed.
[[nodiscard]] std::optional<std::vector<std::string>> find_patches(const JsonValue& before, const JsonValue& after);

/// What takes the place of all but the first `front` and the last `back` bytes of a text. It cuts no character in two.
struct TextChange {
    std::size_t front = 0;
    std::size_t back = 0;
    std::string text{};
};

/// From the text of one value to that of another. Neither may be packed. Pieces that they share are not read.
[[nodiscard]] TextChange find_text_change(const JsonValue& before, const JsonValue& after);

}  // namespace waymark::detail
