#pragma once

#include <string>
#include <string_view>

/// The text of a save code: only letters and digits, which no chat or forum takes for markup. A reader passes over
/// every other character, so line breaks, quoting and the encoding of a text file make no difference.
namespace waymark::detail {

[[nodiscard]] std::string code_text(std::string_view payload);
/// Whether some text starts like a code. Its first `code_start_bytes` are enough.
[[nodiscard]] bool starts_like_code(std::string_view text);
inline constexpr std::size_t code_start_bytes = 4096;
/// Throws `Failure`, which says what became of the text.
[[nodiscard]] std::string payload_of_code(std::string_view text);

}  // namespace waymark::detail
