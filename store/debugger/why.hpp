#pragma once

#include <string_view>

#include "store/debugger/report.hpp"
#include "store/log/archive.hpp"

namespace waymark::detail {

/// How each thing called `id` came to be as it is in `now`, a state of `archive`.
[[nodiscard]] Result<Report> why(const Archive& archive, const State& now, std::string_view id);

}  // namespace waymark::detail
