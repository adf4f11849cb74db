#include <random>

#include "store/platform/disk.hpp"

namespace waymark::detail {

std::uint64_t random_id() {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>(1)(device);
}

}  // namespace waymark::detail
