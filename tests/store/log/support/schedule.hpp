#pragma once

#include <cstdint>
#include <waymark/safekeeping.hpp>

namespace waymark::test {

/// Creates a save on a `FragileDisk`, then plays, migrates, imports or repairs, while the seed decides where writes
/// fail, the process dies or the power goes. Fails if a promise is broken.
[[nodiscard]] Status run_schedule(std::uint64_t seed, Store store);

}  // namespace waymark::test
