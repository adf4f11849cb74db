#pragma once

#include <bit>

#include "events/amount_parts.hpp"

namespace waymark::detail {

/// Divides a coefficient by a power of ten with one multiplication. Exact below 2^60, which 18 digits are.
struct Divisor {
    std::uint64_t unit = 1;
    std::uint64_t reciprocal = 0;
    int shift = 0;

    [[nodiscard]] constexpr std::uint64_t divide(std::uint64_t value) const {
        return static_cast<std::uint64_t>(Wide{value << 4U} * reciprocal >> 64U) >> shift;
    }
};

inline constexpr auto divisors = [] {
    std::array<Divisor, AmountParts::digits + 1> all{};
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::uint64_t unit = powers_of_ten[i];
        const auto shift = static_cast<int>(std::bit_width(unit - 1));
        all[i] = {unit, static_cast<std::uint64_t>(((Wide{1} << (60 + shift)) + unit - 1) / unit), shift};
    }
    return all;
}();

/// `total += change`, inline for the usual case of a fold: both are positive, and the total neither gains nor loses a
/// digit. `Sign` -1 subtracts. Copying a whole amount that was just stored in halves stalls the processor, so this
/// works on the halves alone.
template <int Sign>
[[gnu::always_inline]] inline void shift_total(Amount& total, const Amount& change) {
    const std::int64_t large = AmountParts::coefficient(total);
    const std::int64_t small = AmountParts::coefficient(change);
    const std::int64_t exponent = AmountParts::exponent(change);
    const auto gap = static_cast<std::uint64_t>(AmountParts::exponent(total) - exponent);
    if (gap < divisors.size() && large > 0 && small > 0) [[likely]] {
        const Divisor& divisor = divisors[gap];
        const std::uint64_t whole = divisor.divide(small);
        std::int64_t sum = large + Sign * static_cast<std::int64_t>(whole);
        sum += 2 * (small - whole * divisor.unit) + (sum & 1) > divisor.unit ? Sign : 0;
        if (Sign > 0 ? sum < std::int64_t{AmountParts::ceiling} : sum > std::int64_t{AmountParts::lowest}) [[likely]] {
            return AmountParts::set_coefficient(total, sum);
        }
    }
    AmountParts::add(total, Sign * small, exponent);
}

[[gnu::always_inline]] inline void add_to(Amount& total, const Amount& more) { shift_total<1>(total, more); }
[[gnu::always_inline]] inline void take_from(Amount& total, const Amount& less) { shift_total<-1>(total, less); }

}  // namespace waymark::detail
