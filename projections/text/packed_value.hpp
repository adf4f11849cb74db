#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <waymark/amount.hpp>
#include <waymark/packed.hpp>

namespace waymark::detail {

/// As action lines name them.
inline constexpr std::array<std::pair<Encoding, std::string_view>, 3> encodings{
    {{Encoding::bytes, "bytes"}, {Encoding::json, "json"}, {Encoding::godot, "godot"}}};
/// Empty if a game has cast another number to an `Encoding`.
[[nodiscard]] std::string_view name_of_encoding(Encoding encoding);

[[nodiscard]] std::string to_hexadecimal(std::string_view bytes);
[[nodiscard]] std::optional<std::string> from_hexadecimal(std::string_view digits);

/// As events and snapshots hold it: the encoding's number, with which no JSON starts, and then the bytes.
[[nodiscard]] std::string stored_form(Encoding encoding, std::string_view bytes);
/// Nothing if `stored` is not of that form.
[[nodiscard]] std::optional<Packed> from_stored_form(std::string_view stored);

/// As canonical JSON. Bytes that are not what their encoding says are shown as those of `Encoding::bytes` are.
[[nodiscard]] std::string json_view(const Packed& packed);
/// What conditions read: a number, or one under a single key that starts with `$`, as in {"$bigint": "12"}.
[[nodiscard]] std::optional<Amount> number_in(const Packed& packed);

}  // namespace waymark::detail
