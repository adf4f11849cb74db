#pragma once

#include <concepts>
#include <cstdint>
#include <random>

namespace waymark::detail::journey {

/// Random choices that are the same on every machine, which the standard distributions are not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    /// From 0 to `sides` - 1.
    template <std::integral Number>
    Number roll(Number sides) {
        return static_cast<Number>(engine_() % static_cast<std::uint64_t>(sides));
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace waymark::detail::journey
