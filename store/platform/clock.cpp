#include <algorithm>
#include <chrono>

#include "store/platform/disk.hpp"

namespace waymark::detail {

std::int64_t wall_clock() {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    return std::max<std::int64_t>(0, std::chrono::duration_cast<std::chrono::milliseconds>(now).count());
}

}  // namespace waymark::detail
