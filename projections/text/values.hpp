#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <waymark/result.hpp>

#include "projections/text/node.hpp"

/// Typed values from a `Node`. An error gives the cause alone; the caller adds the file, line and key.
namespace waymark::detail {

/// Whether `node` is a table that is meant as an amount in parts.
[[nodiscard]] bool has_mantissa(const Node& node);
/// A number, a string, {mantissa, exponent} or {m, e}, of either sign.
[[nodiscard]] Result<Amount> read_signed_amount(const Node& node);
/// The same, but not negative.
[[nodiscard]] Result<Amount> read_amount(const Node& node);
/// A whole amount of either sign, such as 12 or 12.0.
[[nodiscard]] Result<std::int64_t> read_integer(const Node& node);
/// A whole amount from 0 to `limits::count`.
[[nodiscard]] Result<std::int64_t> read_count(const Node& node);
[[nodiscard]] Result<bool> read_boolean(const Node& node);
[[nodiscard]] Result<std::string> read_string(const Node& node);
/// A string that is neither empty nor longer than `limits::id_bytes`.
[[nodiscard]] Result<std::string> read_id(const Node& node);

[[nodiscard]] Error invalid_input(std::string cause);
/// "expected `wanted`, not 12"
[[nodiscard]] Error wrong_type(std::string_view wanted, const Node& found);
/// `text` in quotes, cut short if it is long.
[[nodiscard]] std::string excerpt(std::string_view text);
/// The start of `rest`, as a syntax error shows where it is.
[[nodiscard]] std::string text_ahead(std::string_view rest);
/// Whether `word` is how some program spells NaN or infinity.
[[nodiscard]] bool is_non_finite_word(std::string_view word);
/// The same, or the 1e99999 that Godot writes for infinity.
[[nodiscard]] bool is_godot_non_finite(std::string_view word);
[[nodiscard]] bool is_json_number(std::string_view word);
/// One step of a JSON Pointer: "/a~1b" for the key "a/b".
[[nodiscard]] std::string pointer_step(std::string_view key);

/// An amount as people write it: a bare number where every reader keeps that exact, and otherwise a string.
[[nodiscard]] Node amount_node(Amount amount);

}  // namespace waymark::detail
