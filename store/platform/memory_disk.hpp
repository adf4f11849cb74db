#pragma once

#include "store/platform/disk.hpp"

namespace waymark::detail {

/// Whether the path starts with the folder ":memory:", which lasts as long as the process.
[[nodiscard]] bool is_in_memory(const Path& path);

/// That folder, and for every other path the system's disk.
[[nodiscard]] Disk& default_disk();

}  // namespace waymark::detail
