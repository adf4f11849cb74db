#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <waymark/amount.hpp>
#ifndef __SIZEOF_INT128__
#include <boost/multiprecision/cpp_int.hpp>
#endif

namespace waymark::detail {

#ifdef __SIZEOF_INT128__
__extension__ using Wide = unsigned __int128;
#else
using Wide = boost::multiprecision::uint128_t;
#endif

inline constexpr auto powers_of_ten = [] {
    std::array<std::uint64_t, 20> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
    return powers;
}();

/// An amount as coefficient * 10^exponent, for codecs and arithmetic.
struct AmountParts {
    static constexpr int digits = 18;
    static constexpr std::uint64_t lowest = powers_of_ten[digits - 1];
    static constexpr std::uint64_t ceiling = powers_of_ten[digits];
    /// The bound on the exponent of the leading digit.
    static constexpr std::int64_t max_magnitude = 9'000'000'000'000'000;

    /// 0, or signed with exactly 18 digits.
    static std::int64_t coefficient(const Amount& amount) { return amount.coefficient_; }
    /// Meaningless for zero and invalid amounts.
    static std::int64_t exponent(const Amount& amount) { return amount.exponent_; }

    static constexpr Amount invalid() { return {0, Amount::invalid_exponent}; }
    /// From parts that are already as `coefficient` and `exponent` give them, and in range.
    static constexpr Amount unchecked(std::int64_t coefficient, std::int64_t exponent) {
        return {coefficient, exponent};
    }
    /// The same from stored parts, where zero is 0 and 0. Nothing if no amount has them.
    static std::optional<Amount> checked(std::int64_t coefficient, std::int64_t exponent) {
        if (coefficient == 0 && exponent == 0) return Amount();
        const auto bits = static_cast<std::uint64_t>(coefficient);
        const std::uint64_t magnitude = coefficient < 0 ? 0 - bits : bits;
        constexpr std::int64_t lead = digits - 1;
        const bool sound = magnitude >= lowest && magnitude < ceiling && exponent >= -max_magnitude - lead &&
                           exponent <= max_magnitude - lead;
        return sound ? std::optional(unchecked(coefficient, exponent)) : std::nullopt;
    }
    /// To another of 18 digits. Storing a whole amount makes the next addition to it wait for a vector store.
    static void set_coefficient(Amount& amount, std::int64_t coefficient) { amount.coefficient_ = coefficient; }
    /// Adds the amount with these parts.
    static void add(Amount& total, std::int64_t coefficient, std::int64_t exponent);
    /// Rounds any magnitude half to even. `inexact` says that non-zero digits follow a magnitude of over 18 digits.
    static Amount round(bool negative, Wide magnitude, std::int64_t exponent, bool inexact = false);
};

}  // namespace waymark::detail
