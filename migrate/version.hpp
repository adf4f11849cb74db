#pragma once

#include <compare>
#include <string_view>

namespace waymark::detail {

/// Orders game versions number by number: 0.10 is after 0.9, 1.2 equals 1.2.0, and 1.2-beta is before 1.2.
/// What follows a '+' does not count.
[[nodiscard]] std::strong_ordering compare_versions(std::string_view left, std::string_view right);

}  // namespace waymark::detail
