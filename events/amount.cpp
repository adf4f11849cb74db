#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "events/amount_parts.hpp"

namespace waymark {
namespace {

using detail::powers_of_ten;
using detail::Wide;
using Parts = detail::AmountParts;

std::uint64_t magnitude_of(std::int64_t value) {
    return value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
}
std::uint64_t magnitude_of(Amount amount) { return magnitude_of(Parts::coefficient(amount)); }

/// From 18 digits, or from 10^18 where rounding carried.
inline Amount assemble(bool negative, std::uint64_t magnitude, std::int64_t exponent) {
    if (magnitude == Parts::ceiling) [[unlikely]] {
        magnitude = Parts::lowest;
        ++exponent;
    }
    const std::int64_t leading = exponent + Parts::digits - 1;
    if (leading > Parts::max_magnitude) [[unlikely]]
        return Parts::invalid();
    if (leading < -Parts::max_magnitude) [[unlikely]]
        return {};
    const auto coefficient = static_cast<std::int64_t>(magnitude);
    return Parts::unchecked(negative ? -coefficient : coefficient, exponent);
}

/// Rounds whole + rest/unit, where `whole` has 18 or 19 digits.
inline Amount round_sum(bool negative, std::uint64_t whole, std::uint64_t rest, std::uint64_t unit,
                        std::int64_t exponent) {
    if (whole >= Parts::ceiling) {
        rest = whole % 10 * 2 + (rest != 0 ? 1 : 0);
        unit = 20;
        whole /= 10;
        ++exponent;
    }
    // Twice the rest and the unit are both even or the rest is 0, so the parity bit decides only a tie.
    return assemble(negative, whole + (2 * rest + (whole & 1U) > unit ? 1 : 0), exponent);
}

/// A positive number of up to 72 digits, for powers: the digits that are cut off cannot reach the final 18.
struct Precise {
    static constexpr std::uint64_t base = Parts::ceiling;
    std::array<std::uint64_t, 4> limbs{};  // Most significant first; the first is not 0.
    std::int64_t exponent = 0;             // Of the last limb's last digit.
    bool inexact = false;

    static Precise of(std::uint64_t magnitude, std::int64_t exponent) {
        return {{magnitude, 0, 0, 0}, exponent - std::int64_t{3} * Parts::digits};
    }

    static Precise reciprocal(std::uint64_t magnitude, std::int64_t exponent) {
        Precise result{{}, -exponent - std::int64_t{4} * Parts::digits};
        Wide rest = 1;
        for (std::uint64_t& limb : result.limbs) {
            limb = static_cast<std::uint64_t>(rest * base / magnitude);
            rest = rest * base % magnitude;
        }
        result.inexact = rest != 0;
        return result;
    }

    [[nodiscard]] Precise times(const Precise& other) const {
        std::array<Wide, 8> product{};
        for (std::size_t i = 0; i < 4; ++i) {
            for (std::size_t j = 0; j < 4; ++j) product[i + j + 1] += Wide{limbs[i]} * other.limbs[j];
        }
        for (std::size_t i = 7; i > 0; --i) {
            product[i - 1] += product[i] / base;
            product[i] %= base;
        }
        const std::size_t first = product[0] == 0 ? 1 : 0;
        Precise result{{}, exponent + other.exponent + static_cast<std::int64_t>(4 - first) * Parts::digits};
        for (std::size_t i = 0; i < 4; ++i) result.limbs[i] = static_cast<std::uint64_t>(product[first + i]);
        result.inexact = inexact || other.inexact;
        for (std::size_t i = first + 4; i < 8; ++i) result.inexact = result.inexact || product[i] != 0;
        return result;
    }

    [[nodiscard]] bool out_of_range() const { return magnitude_of(exponent) > 2 * Parts::max_magnitude; }

    [[nodiscard]] Amount rounded(bool negative) const {
        return Parts::round(negative, Wide{limbs[0]} * base + limbs[1], exponent + std::int64_t{2} * Parts::digits,
                            inexact || limbs[2] != 0 || limbs[3] != 0);
    }
};

int digits_in(std::uint64_t magnitude) {
    const int at_least = static_cast<int>(std::bit_width(magnitude)) * 1233 / 4096;  // That is log10(2).
    return at_least + (magnitude >= powers_of_ten[at_least] ? 1 : 0);
}

}  // namespace

Amount Parts::round(bool negative, Wide magnitude, std::int64_t exponent, bool inexact) {
    if (magnitude == 0) return {};
    if (magnitude < ceiling) {
        const auto narrow = static_cast<std::uint64_t>(magnitude);
        const int shift = digits - digits_in(narrow);
        return assemble(negative, narrow * powers_of_ten[shift], exponent - shift);
    }
    // At most 37 digits come in, so the excess fits 64 bits.
    const int excess = digits_in(static_cast<std::uint64_t>(magnitude / ceiling));
    const std::uint64_t unit = powers_of_ten[excess];
    const auto whole = static_cast<std::uint64_t>(magnitude / unit);
    const auto rest = static_cast<std::uint64_t>(magnitude % unit);
    const bool up = rest > unit / 2 || (rest == unit / 2 && (inexact || whole % 2 == 1));
    return assemble(negative, whole + (up ? 1 : 0), exponent + excess);
}

void Parts::add(Amount& total, std::int64_t coefficient, std::int64_t exponent) { total += {coefficient, exponent}; }

Amount Amount::from_integer(std::int64_t value) { return Parts::round(value < 0, magnitude_of(value), 0); }
Amount Amount::from_integer(std::uint64_t value) { return Parts::round(false, value, 0); }

Amount operator+(Amount left, Amount right) {
    if (left.exponent_ < right.exponent_) std::swap(left, right);
    const auto gap = static_cast<std::uint64_t>(left.exponent_ - right.exponent_);
    // Zero and the invalid amount have exponents so far out that they leave by one of these two lines.
    if (gap > Parts::digits + 1) return left;
    if (left.coefficient_ == 0) return left;

    const bool negative = left.is_negative();
    const std::uint64_t large = magnitude_of(left);
    const std::uint64_t small = magnitude_of(right);
    if (negative == right.is_negative()) {
        const std::uint64_t unit = powers_of_ten[gap];
        return round_sum(negative, large + small / unit, small % unit, unit, left.exponent_);
    }
    if (gap == 0) {
        const std::int64_t difference = left.coefficient_ + right.coefficient_;
        return Parts::round(difference < 0, magnitude_of(difference), left.exponent_);
    }
    // One guard digit is enough: more than one digit cancels only when the gap is 1, and then nothing is cut off.
    const std::uint64_t unit = powers_of_ten[gap - 1];
    const std::uint64_t borrowed = small % unit;
    const std::uint64_t whole = large * 10 - small / unit - (borrowed != 0 ? 1 : 0);
    if (whole < Parts::lowest) return Parts::round(negative, whole, left.exponent_ - 1);
    return round_sum(negative, whole, borrowed != 0 ? unit - borrowed : 0, unit, left.exponent_ - 1);
}

Amount operator*(Amount left, Amount right) {
    if (!left.valid() || !right.valid()) return Parts::invalid();
    return Parts::round(left.is_negative() != right.is_negative(), Wide{magnitude_of(left)} * magnitude_of(right),
                        left.exponent_ + right.exponent_);
}

Amount operator/(Amount left, Amount right) {
    if (!left.valid() || right.coefficient_ == 0) return Parts::invalid();
    constexpr int shift = Parts::digits + 1;
    const Wide dividend = Wide{magnitude_of(left)} * powers_of_ten[shift];
    const std::uint64_t divisor = magnitude_of(right);
    return Parts::round(left.is_negative() != right.is_negative(), dividend / divisor,
                        left.exponent_ - right.exponent_ - shift, dividend % divisor != 0);
}

Amount Amount::pow(std::int64_t power) const {
    if (!valid()) return *this;
    if (power == 0) return 1;
    if (is_zero()) return power > 0 ? *this : Parts::invalid();

    Precise square =
        power > 0 ? Precise::of(magnitude_of(*this), exponent_) : Precise::reciprocal(magnitude_of(*this), exponent_);
    Precise result = Precise::of(1, 0);
    for (std::uint64_t bits = magnitude_of(power); bits != 0; bits >>= 1U) {
        if (square.out_of_range()) return square.exponent > 0 ? Parts::invalid() : Amount{};
        if ((bits & 1U) != 0) result = result.times(square);
        square = square.times(square);
    }
    return result.rounded(is_negative() && power % 2 != 0);
}

Amount Amount::scaled(std::int64_t power) const {
    if (coefficient_ == 0) return *this;
    constexpr std::int64_t beyond = 4 * Parts::max_magnitude;
    return assemble(is_negative(), magnitude_of(*this), exponent_ + std::clamp(power, -beyond, beyond));
}

Amount Amount::floor() const {
    if (coefficient_ == 0 || exponent_ >= 0) return *this;
    if (exponent_ <= -Parts::digits) return is_negative() ? -1 : 0;
    const auto unit = static_cast<std::int64_t>(powers_of_ten[-exponent_]);
    return coefficient_ / unit - (coefficient_ % unit < 0 ? 1 : 0);
}

std::optional<std::int64_t> Amount::to_integer() const {
    if (is_zero()) return 0;
    if (exponent_ <= -Parts::digits || exponent_ > 1) return std::nullopt;
    if (exponent_ == 1) {
        return magnitude_of(*this) <= INT64_MAX / 10 ? std::optional{coefficient_ * 10} : std::nullopt;
    }
    const auto unit = static_cast<std::int64_t>(powers_of_ten[-exponent_]);
    return coefficient_ % unit == 0 ? std::optional{coefficient_ / unit} : std::nullopt;
}

}  // namespace waymark
