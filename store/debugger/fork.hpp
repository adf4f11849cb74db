#pragma once

#include <filesystem>

#include "store/log/archive.hpp"

namespace waymark::detail {

/// Refuses an `output` that is `save` or lies inside it, since the debugger changes no save.
[[nodiscard]] Status check_apart(const std::filesystem::path& save, const std::filesystem::path& output);

/// Makes a new save in `folder` of `archive`, opened from `save`, up to the end of the action that holds `seq`.
[[nodiscard]] Status fork(const Archive& archive, const std::filesystem::path& save, Seq seq,
                          const std::filesystem::path& folder);

}  // namespace waymark::detail
