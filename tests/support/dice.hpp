#pragma once

#include <cstdint>
#include <vector>

#include "projections/journey/search/rng.hpp"

namespace waymark::test {

/// The library's dice, with the throws that tests need.
class Dice : private detail::journey::Dice {
public:
    explicit Dice(std::uint64_t seed) : detail::journey::Dice(seed) {}

    /// From 0 to `count` - 1.
    std::int64_t below(std::int64_t count) { return roll(count); }
    std::int64_t between(std::int64_t lowest, std::int64_t highest) { return lowest + below(highest - lowest + 1); }
    bool one_in(std::int64_t count) { return below(count) == 0; }
    template <class T>
    T pick(const std::vector<T>& choices) {
        return choices[below(std::ssize(choices))];
    }
};

}  // namespace waymark::test
