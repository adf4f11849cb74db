#pragma once

#include <span>
#include <string>
#include <string_view>

namespace waymark::detail {

/// Whether `word` looks like a slip for `intended`.
[[nodiscard]] bool is_near_miss(std::string_view word, std::string_view intended);

/// ` (did you mean "gold"?)` if one of `known` is close to `word`, or else nothing.
[[nodiscard]] std::string did_you_mean(std::string_view word, std::span<const std::string> known);

}  // namespace waymark::detail
