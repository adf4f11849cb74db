#pragma once

#include <string>
#include <string_view>
#include <waymark/result.hpp>

#include "projections/text/node.hpp"

namespace waymark::detail {

/// These take decoded text. A number's `text` is its spelling as a valid JSON number, of any size.
/// An error reads "file:line: cause", or just "cause" without a `file`. A repeated key is an error.
[[nodiscard]] Result<Node> parse_json(std::string_view text, std::string_view file = {});

/// The same, but a list or table inside the outermost one has no `children`: its `text` is its JSON without spaces.
/// Reading stops with `too_large` as soon as such a text passes `limits::value_bytes`.
[[nodiscard]] Result<Node> parse_shallow_json(std::string_view text);
/// The one spelling of a JSON value that saves hold: no spaces, keys sorted by their bytes, and `canonical_number`s.
/// It has the same limit.
[[nodiscard]] Result<std::string> canonical_json(std::string_view text);
/// The string, bare word or other single character that starts `text`, which must not be empty.
[[nodiscard]] std::string_view first_json_token(std::string_view text);

/// These two also take the bare words for NaN and infinity, as numbers whose `text` is that word, so that the
/// caller can refuse the one field.
[[nodiscard]] Result<Node> parse_toml(std::string_view text, std::string_view file = {});
[[nodiscard]] Result<Node> parse_lenient_json(std::string_view text, std::string_view file = {});
/// Decodes `bytes` and reads them as JSON if they start with a brace, which no TOML does, or else as TOML.
[[nodiscard]] Result<Node> parse_toml_or_json(std::string_view bytes, std::string_view file);

inline constexpr const char* not_unicode = "this is not UTF-8 or UTF-16 text; save the file as UTF-8";

/// An `invalid_input` that reads "file:line: cause".
[[nodiscard]] Error error_at(std::string_view file, int line, std::string cause);

}  // namespace waymark::detail
