#pragma once

#include <optional>

#include "tools/cli/command.hpp"

namespace waymark::cli {

/// The bytes that an option gives, as "20000", "500KB", "1.5MB" or "3MiB". Nothing if it was not given.
[[nodiscard]] Result<std::optional<std::uint64_t>> size_in(const Arguments& arguments, std::string_view option);

}  // namespace waymark::cli
