#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <waymark/result.hpp>

#include "projections/text/node.hpp"

namespace waymark::detail {

/// A file's bytes as UTF-8 with LF line ends, whether it had a byte-order mark, CRLF or UTF-16.
[[nodiscard]] Result<std::string> decode_text(std::string_view bytes, std::string_view file);
/// Reads a file of at most `limits::text_file_bytes` and decodes it.
[[nodiscard]] Result<std::string> read_text_file(const std::filesystem::path& file);

/// These take decoded text. A number's `text` is its spelling as a valid JSON number, of any size.
/// An error reads "file:line: cause", or just "cause" without a `file`. A repeated key is an error.
[[nodiscard]] Result<Node> parse_json(std::string_view text, std::string_view file = {}, int first_line = 1);

/// These two also take the bare words for NaN and infinity, as numbers whose `text` is that word, so that the
/// caller can refuse the one field.
[[nodiscard]] Result<Node> parse_toml(std::string_view text, std::string_view file = {});
[[nodiscard]] Result<Node> parse_lenient_json(std::string_view text, std::string_view file = {});
/// Decodes `bytes` and reads them as whichever of those two they are.
[[nodiscard]] Result<Node> parse_toml_or_json(std::string_view bytes, std::string_view file);

/// An `invalid_input` that reads "file:line: cause".
[[nodiscard]] Error error_at(std::string_view file, int line, std::string cause);

/// Whether `word` looks like a slip for `intended`.
[[nodiscard]] bool is_near_miss(std::string_view word, std::string_view intended);

/// ` (did you mean "gold"?)` if one of `known` is close to `word`, or else nothing.
[[nodiscard]] std::string did_you_mean(std::string_view word, std::span<const std::string> known);

}  // namespace waymark::detail
