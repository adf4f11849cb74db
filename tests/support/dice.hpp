#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace waymark::test {

/// Seeded randomness that is the same with every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    /// From 0 to `count` - 1.
    std::int64_t below(std::int64_t count) { return static_cast<std::int64_t>(engine_() % count); }
    std::int64_t between(std::int64_t lowest, std::int64_t highest) { return lowest + below(highest - lowest + 1); }
    bool one_in(std::int64_t count) { return below(count) == 0; }
    template <class T>
    T pick(const std::vector<T>& choices) {
        return choices[below(std::ssize(choices))];
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace waymark::test
