#pragma once

#include "tests/simulation/life.hpp"

namespace waymark::test::simulation {

/// A second kind of life, as `live`: three slots and a profile on each of two devices, in a game that shares progress.
[[nodiscard]] std::vector<Breach> live_with_slots(std::uint64_t seed, const Parts& left_out = {});

}  // namespace waymark::test::simulation
