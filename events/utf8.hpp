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

/// The whole characters among the first `bytes` of `text`.
[[nodiscard]] std::string_view truncate_utf8(std::string_view text, std::size_t bytes);
/// The same, followed by "..." if anything was cut.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t bytes);

}  // namespace waymark::detail
