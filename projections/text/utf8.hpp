#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace waymark::detail {

/// Removes the first character from `text`, which must not be empty. If it is not valid UTF-8, removes one byte
/// and gives nothing.
std::optional<char32_t> take_character(std::string_view& text);

/// Appends the UTF-8 for `character`.
void append_utf8(std::string& out, char32_t character);

[[nodiscard]] bool is_utf8(std::string_view text);

}  // namespace waymark::detail
