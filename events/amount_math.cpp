// Roots, logarithms and powers in integer arithmetic, so that no platform's libm decides a digit.
#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <waymark/result.hpp>

#include "events/amount_parts.hpp"
#include "events/limits.hpp"

namespace waymark {

namespace {

using detail::AmountParts;
/// An integer, or a fixed-point number with `point` bits of fraction. That is 72 digits: an exponent takes 16 of
/// them, and a power of a number next to 1 another 18.
using Big = boost::multiprecision::int512_t;
constexpr unsigned point = 240;

Big fixed(std::int64_t whole) { return Big(whole) * (Big(1) << point); }
Big power_of_ten(std::int64_t power) { return boost::multiprecision::pow(Big(10), static_cast<unsigned>(power)); }

/// ln((1 + z) / (1 - z)) by its series, for z from 0 to 1/3.
Big log_of_ratio(const Big& z) {
    const Big square = z * z >> point;
    Big sum;
    unsigned odd = 1;
    for (Big term = z; term != 0; term = term * square >> point, odd += 2) sum += term / odd;
    return sum * 2;
}

/// Of a positive integer.
Big natural_log(const Big& whole) {
    static const Big of_two = log_of_ratio(fixed(1) / 3);
    const auto top = static_cast<unsigned>(msb(whole));
    const Big mantissa = top > point ? whole >> (top - point) : whole << (point - top);
    return of_two * top + log_of_ratio(((mantissa - fixed(1)) << point) / (mantissa + fixed(1)));
}

const Big& log_of_ten() {
    static const Big value = natural_log(10);
    return value;
}

Big decimal_log(const Big& whole) { return (natural_log(whole) << point) / log_of_ten(); }

/// Of the magnitude of an amount that is not zero.
Big decimal_log(const Amount& amount) {
    return decimal_log(abs(Big(AmountParts::coefficient(amount)))) + fixed(AmountParts::exponent(amount));
}

/// 10^power as a fixed-point mantissa from 1 to 10, and an exponent.
std::pair<Big, Big> exponential(const Big& power) {
    Big exponent = power / fixed(1);
    if (exponent * fixed(1) > power) --exponent;
    const Big x = (power - exponent * fixed(1)) * log_of_ten() >> point;
    Big sum;
    unsigned index = 0;
    for (Big term = fixed(1); term != 0; term = (term * x >> point) / ++index) sum += term;
    return {sum, exponent};
}

Amount from_digits(const Big& digits, std::int64_t exponent) { return Amount::parse(digits.str())->scaled(exponent); }

/// Rounding to so many decimals first makes a result exact where the true one is.
Amount from_fixed(const Big& number, int decimals, std::int64_t exponent = 0) {
    const Big digits = (abs(number) * power_of_ten(decimals) + fixed(1) / 2) >> point;
    return from_digits(number < 0 ? -digits : digits, exponent - decimals);
}

Amount from_decimal_log(const Big& logarithm) {
    const auto [mantissa, exponent] = exponential(logarithm);
    const Big beyond = 2 * AmountParts::max_magnitude;
    return from_fixed(mantissa, 35, static_cast<std::int64_t>(std::clamp<Big>(exponent, -beyond, beyond)));
}

/// log10 |10^power - 1|, for a power that is not 0.
Big log_of_one_less(const Big& power) {
    constexpr int digits_that_count = 60;
    if (abs(power) > fixed(digits_that_count)) return std::max<Big>(power, 0);
    const auto [mantissa, exponent] = exponential(power);
    const Big scale = power_of_ten(static_cast<std::int64_t>(abs(exponent)));
    static const Big of_unit = decimal_log(fixed(1));
    return decimal_log(abs((exponent < 0 ? mantissa / scale : mantissa * scale) - fixed(1))) - of_unit;
}

}  // namespace

Amount Amount::sqrt() const {
    if (coefficient_ <= 0) return is_negative() ? AmountParts::invalid() : *this;
    const std::int64_t shift = exponent_ % 2 == 0 ? 24 : 25;
    Big rest;
    const Big root = boost::multiprecision::sqrt(Big(coefficient_) * power_of_ten(shift), rest);
    return from_digits(root * 10 + (rest != 0 ? 1 : 0), (exponent_ - shift) / 2 - 1);
}

Amount Amount::log10() const { return coefficient_ > 0 ? from_fixed(decimal_log(*this), 55) : AmountParts::invalid(); }

Amount Amount::pow(Amount power) const {
    if (const auto whole = power.to_integer()) return pow(*whole);
    // A whole power that does not fit 64 bits ends in 0, so it is even.
    if (!valid() || !power.valid() || (is_negative() && power.floor() != power)) return AmountParts::invalid();
    if (is_zero()) return power.is_negative() ? AmountParts::invalid() : *this;
    if (*this == 1 || *this == -1 || power.exponent_ < -100) return 1;
    const Big product = decimal_log(*this) * power.coefficient_;
    // From there on, even the amounts next to 1 leave the range.
    constexpr std::int64_t highest = 20;
    if (power.exponent_ < 0) return from_decimal_log(product / power_of_ten(-power.exponent_));
    return from_decimal_log(product * power_of_ten(std::min(power.exponent_, highest)));
}

Amount geometric_cost(Amount first, Amount ratio, std::int64_t owned, std::int64_t count) {
    if (!first.valid() || !ratio.valid() || first.is_negative() || ratio <= 0 || owned < 0 || count < 0)
        return AmountParts::invalid();
    if (first.is_zero() || count == 0 || ratio == 1) return first * count;
    const Big step = decimal_log(ratio);
    const Big series = count == 1 ? Big() : log_of_one_less(step * count) - log_of_one_less(step);
    return from_decimal_log(decimal_log(first) + step * owned + series);
}

std::int64_t max_affordable(Amount balance, Amount first, Amount ratio, std::int64_t owned) {
    if (!balance.valid() || owned < 0 || owned >= detail::limits::count) return 0;
    const Amount next = geometric_cost(first, ratio, owned);
    if (next > balance) return 0;
    const Amount estimate = ratio == 1 ? balance / next : (balance / next * (ratio - 1) + 1).log10() / ratio.log10();
    // The estimate is rounded several times, so the answer is found by galloping from it and then bisecting.
    std::int64_t affordable = 1;
    std::int64_t too_many = detail::limits::count - owned + 1;
    std::int64_t guess = std::clamp(estimate.floor().to_integer().value_or(too_many), affordable, too_many - 1);
    for (std::int64_t step = 1; too_many - affordable > 1; step = std::min(step * 2, too_many)) {
        const bool fits = geometric_cost(first, ratio, owned, guess) <= balance;
        (fits ? affordable : too_many) = guess;
        guess += fits ? step : -step;
        if (guess <= affordable || guess >= too_many) guess = affordable + (too_many - affordable) / 2;
    }
    return affordable;
}

}  // namespace waymark
