#pragma once

#include <concepts>
#include <cstdint>
#include <random>

namespace waymark::detail::journey {

/// Random choices that are the same on every machine, which the standard distributions are not.
class Rng {
public:
    explicit Rng(std::uint64_t seed) : engine_(seed) {}

    /// From 0 to `bound` - 1.
    template <std::integral Number>
    Number below(Number bound) {
        return static_cast<Number>(engine_() % static_cast<std::uint64_t>(bound));
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace waymark::detail::journey
