#pragma once

#include <cstdint>
#include <vector>

#include "projections/journey/search/rng.hpp"

namespace waymark::test {

/// The planner's generator, with the choices that tests need.
class Dice : private detail::journey::Rng {
public:
    explicit Dice(std::uint64_t seed) : Rng(seed) {}

    /// From 0 to `count` - 1.
    std::int64_t below(std::int64_t count) { return Rng::below(count); }
    std::int64_t between(std::int64_t lowest, std::int64_t highest) { return lowest + below(highest - lowest + 1); }
    bool one_in(std::int64_t count) { return below(count) == 0; }
    template <class T>
    T pick(const std::vector<T>& choices) {
        return choices[below(std::ssize(choices))];
    }
};

}  // namespace waymark::test
