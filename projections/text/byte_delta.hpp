#pragma once

#include <optional>
#include <string>
#include <string_view>

/// The difference between two runs of bytes, as the `data` of a `value_edited` event.
namespace waymark::detail {

/// Nothing if it would be longer than `most`. The time is linear, and near that of a copy where little has changed.
/// The result is the same on every machine, since a history's hash covers it.
[[nodiscard]] std::optional<std::string> find_delta(std::string_view before, std::string_view after, std::size_t most);

/// Nothing if the delta does not fit `before`, or makes more than `most` bytes.
[[nodiscard]] std::optional<std::string> apply_delta(std::string_view before, std::string_view delta, std::size_t most);

}  // namespace waymark::detail
