#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace waymark {

template <class T>
class Result;

namespace detail {
struct AmountParts;
}

/// Which way `Amount::display` rounds. Show balances `down` and prices `up`, and what looks affordable is.
enum class Round { down, up };

/// How `Amount::display` writes large amounts. Each is scientific where its suffixes end. The numbers are permanent.
enum class Notation {
    standard,     ///< 1.23K, 45.6M, 7B, 8T, 1e15
    suffixes,     ///< The same, and then 1Qa, 1Qi, 1Sx and so on, up to 999Ce, which is below 1e306.
    letters,      ///< The same, and then 1aa, 1ab and so on, up to 999zz, which is below 1e2043.
    scientific,   ///< 999, 1.23e3, 4.56e7
    engineering,  ///< 999, 1.23e3, 45.6e6
};

/// A signed decimal of 18 digits, with an exponent up to +-9e15. Every operation rounds half to even and gives the
/// same bits on every machine.
///
/// Division by zero, overflow, and NaN or infinite doubles give an invalid amount. It spreads through arithmetic,
/// sorts above every other, and is refused by every action. Underflow gives zero.
class Amount {
public:
    constexpr Amount() = default;
    template <std::integral Integer>
        requires(!std::same_as<Integer, bool>)
    Amount(Integer value)
        : Amount(from_integer(
              static_cast<std::conditional_t<std::is_signed_v<Integer>, std::int64_t, std::uint64_t>>(value))) {}
    /// Takes the shortest decimal spelling, so 0.1 is one tenth.
    Amount(double value);
    Amount(float value);

    /// Reads "12", "-0.5" or "1.5e400", whatever the locale.
    [[nodiscard]] static Result<Amount> parse(std::string_view text);

    [[nodiscard]] bool valid() const { return exponent_ != invalid_exponent; }
    [[nodiscard]] bool is_zero() const { return exponent_ == zero_exponent; }
    [[nodiscard]] bool is_negative() const { return coefficient_ < 0; }

    [[nodiscard]] Amount pow(std::int64_t power) const;
    /// A fractional power of a negative amount is invalid.
    [[nodiscard]] Amount pow(Amount power) const;
    template <std::floating_point Float>
    [[nodiscard]] Amount pow(Float power) const {
        return pow(Amount(static_cast<std::conditional_t<std::same_as<Float, float>, float, double>>(power)));
    }
    /// Invalid below zero.
    [[nodiscard]] Amount sqrt() const;
    /// Invalid at zero and below.
    [[nodiscard]] Amount log10() const;
    /// This amount times ten to the `power`.
    [[nodiscard]] Amount scaled(std::int64_t power) const;
    [[nodiscard]] Amount floor() const;
    [[nodiscard]] Amount ceil() const { return -(-*this).floor(); }

    /// The exact value, which `parse` reads back: "15", "0.25", "2.5e401".
    [[nodiscard]] std::string to_string() const;
    /// Three digits for players: "999", "1.23K", "45.6M", "4.5e400".
    [[nodiscard]] std::string display(Round direction = Round::down, Notation notation = Notation::standard) const;
    /// The nearest double; infinite past its range.
    [[nodiscard]] double to_double() const;
    /// The value if it is whole and fits.
    [[nodiscard]] std::optional<std::int64_t> to_integer() const;

    Amount operator-() const { return {-coefficient_, exponent_}; }
    friend Amount operator+(Amount left, Amount right);
    friend Amount operator*(Amount left, Amount right);
    friend Amount operator/(Amount left, Amount right);
    friend Amount operator-(Amount left, Amount right) { return left + -right; }
    Amount& operator+=(Amount other) { return *this = *this + other; }
    Amount& operator-=(Amount other) { return *this = *this - other; }
    Amount& operator*=(Amount other) { return *this = *this * other; }
    Amount& operator/=(Amount other) { return *this = *this / other; }

    friend bool operator==(const Amount&, const Amount&) = default;
    friend std::strong_ordering operator<=>(const Amount& left, const Amount& right) {
        if (left.exponent_ == right.exponent_ || (left.coefficient_ ^ right.coefficient_) < 0) {
            return left.coefficient_ <=> right.coefficient_;
        }
        return left.is_negative() ? right.exponent_ <=> left.exponent_ : left.exponent_ <=> right.exponent_;
    }
    friend std::ostream& operator<<(std::ostream& out, const Amount& amount);

private:
    friend struct detail::AmountParts;
    static constexpr std::int64_t zero_exponent = -(std::int64_t{1} << 60);
    static constexpr std::int64_t invalid_exponent = std::int64_t{1} << 60;

    constexpr Amount(std::int64_t coefficient, std::int64_t exponent)
        : coefficient_(coefficient), exponent_(exponent) {}
    static Amount from_integer(std::int64_t value);
    static Amount from_integer(std::uint64_t value);

    // Zero, or exactly 18 digits, so that a value has one form and comparing needs no division.
    std::int64_t coefficient_ = 0;
    std::int64_t exponent_ = zero_exponent;
};

/// What `count` more cost together, if the first ever costs `first`, each costs `ratio` times the one before, and
/// `owned` have been bought. It is rounded once. Invalid if `ratio` is not above 0 or another argument is negative.
[[nodiscard]] Amount geometric_cost(Amount first, Amount ratio, std::int64_t owned, std::int64_t count = 1);
/// The largest count whose `geometric_cost` is at most `balance`, and that keeps `owned` below 1e18. It may be 0.
[[nodiscard]] std::int64_t max_affordable(Amount balance, Amount first, Amount ratio, std::int64_t owned);

}  // namespace waymark
