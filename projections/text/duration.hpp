#pragma once

#include <optional>
#include <string_view>
#include <waymark/amount.hpp>

/// Times as people write them, in milliseconds.
namespace waymark::detail {

/// "90s" or "1h30m"
[[nodiscard]] std::optional<Amount> read_duration(std::string_view text);
/// "2:03" or "1:02:03.450"
[[nodiscard]] std::optional<Amount> read_clock(std::string_view text);

}  // namespace waymark::detail
