#include <boost/multiprecision/cpp_int.hpp>

#include "events/amount_sum.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/testing.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

Big ten_to(std::int64_t power) { return pow(Big(10), static_cast<unsigned>(power)); }

/// An exact decimal, as the oracle.
struct Exact {
    Big digits;
    std::int64_t exponent;

    [[nodiscard]] Amount rounded() const {
        Big whole = abs(digits);
        const std::int64_t excess = std::max<std::int64_t>(0, std::ssize(whole.str()) - 18);
        const Big unit = ten_to(excess);
        const Big twice_the_rest = whole % unit * 2;
        whole /= unit;
        if (twice_the_rest > unit || (twice_the_rest == unit && whole % 2 == 1)) ++whole;
        return must(Amount::parse((digits < 0 ? "-" : "") + whole.str() + "e" + std::to_string(exponent + excess)));
    }
};

/// Rich in nines, zeros and fives, where carries and ties are.
Exact random_exact(Dice& dice) {
    const std::vector<std::int64_t> alphabet =
        dice.pick<std::vector<std::int64_t>>({{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, {9}, {0}, {0, 0, 0, 5}, {9, 9, 4, 0}});
    std::int64_t digits = dice.pick<std::int64_t>({1, 5, 9, dice.between(1, 9)});
    for (std::int64_t left = dice.one_in(2) ? 17 : dice.below(17); left > 0; --left)
        digits = digits * 10 + dice.pick(alphabet);
    return {dice.one_in(2) ? digits : -digits, dice.between(-11, 11)};
}

Exact sum(const Exact& a, const Exact& b) {
    const std::int64_t low = std::min(a.exponent, b.exponent);
    return {a.digits * ten_to(a.exponent - low) + b.digits * ten_to(b.exponent - low), low};
}

/// With a last digit of 1 standing for any remainder.
Exact quotient(const Exact& a, const Exact& b) {
    const auto shift = std::ssize(b.digits.str()) + 25;
    const Big scaled = abs(a.digits) * ten_to(shift);
    const Big digits = scaled / abs(b.digits) * 10 + (scaled % b.digits != 0 ? 1 : 0);
    return {digits * a.digits.sign() * b.digits.sign(), a.exponent - b.exponent - shift - 1};
}

}  // namespace

TEST_CASE("arithmetic gives the exact result, rounded half to even") {
    Dice dice(1);
    for (int round = 0; round < 4000; ++round) {
        const Exact a = random_exact(dice);
        const Exact b = random_exact(dice);
        const Amount left = a.rounded();
        const Amount right = b.rounded();
        const std::int64_t power = dice.between(1, 12);
        const Exact raised{pow(a.digits, static_cast<unsigned>(power)), a.exponent * power};
        INFO(left << " and " << right << ", power " << power);
        REQUIRE(left + right == sum(a, b).rounded());
        Amount total = left;
        detail::add_to(total, right);
        REQUIRE(total == left + right);
        detail::take_from(total = left, right);
        REQUIRE(total == left - right);
        REQUIRE(left - right == sum(a, {-b.digits, b.exponent}).rounded());
        REQUIRE(left * right == Exact{a.digits * b.digits, a.exponent + b.exponent}.rounded());
        REQUIRE(left / right == quotient(a, b).rounded());
        REQUIRE(left.pow(power) == raised.rounded());
        REQUIRE(left.pow(-power) == quotient({1, 0}, raised).rounded());
        REQUIRE(must(Amount::parse(left.to_string())) == left);
    }
}

TEST_CASE("dividing by multiplying is exact on both sides of every multiple") {
    Dice dice(2);
    for (const detail::Divisor& divisor : detail::divisors) {
        const auto most = static_cast<std::int64_t>(detail::AmountParts::ceiling / divisor.unit);
        for (int round = 0; round < 200; ++round) {
            const std::uint64_t multiple = round == 0 ? most : dice.between(1, most);
            REQUIRE(divisor.divide(multiple * divisor.unit) == multiple);
            REQUIRE(divisor.divide(multiple * divisor.unit - 1) == multiple - 1);
        }
    }
}
