#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <random>

#include "tests/support/testing.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {
Amount of(std::string_view text) { return must(Amount::parse(text)); }
}  // namespace

TEST_CASE("decimal fractions and integers below 1e18 are exact") {
    CHECK(Amount(0.1) + 0.2 == Amount(0.3));
    CHECK(Amount(0.1F) == of("0.1"));
    CHECK(Amount(29.9) + 0.1 == 30);
    CHECK((Amount(999'999'999'999'999'998) + 1).to_string() == "999999999999999999");
    CHECK(Amount(9'007'199'254'740'993).to_integer() == 9'007'199'254'740'993);
    CHECK(Amount(-0.0).is_zero());
}

TEST_CASE("the 19th digit rounds half to even") {
    CHECK(of("100000000000000000.5").to_string() == "100000000000000000");
    CHECK(of("100000000000000001.5").to_string() == "100000000000000002");
    CHECK(of("100000000000000000.500000000001").to_string() == "100000000000000001");
    CHECK(of("999999999999999999") + 0.5 == of("1e18"));
    CHECK(of("1e18") - 0.5 == of("1e18"));
    CHECK(of("1e18") - 0.51 == of("999999999999999999"));
    CHECK((Amount(2) / 3).to_string() == "0.666666666666666667");
}

TEMPLATE_TEST_CASE("a binary number comes in as its shortest spelling reads", "", float, double) {
    using Bits = std::conditional_t<std::is_same_v<TestType, float>, std::uint32_t, std::uint64_t>;
    std::mt19937_64 random(1);
    for (int turn = 0; turn < 3000; ++turn) {
        const std::int64_t integer = static_cast<std::int64_t>(random()) / (std::int64_t{1} << turn % 63);
        const auto whole = static_cast<TestType>(integer);
        const TestType power = std::ldexp(TestType{1}, turn - 1100);  // Its neighbours are not equally far.
        for (const auto value : {std::bit_cast<TestType>(static_cast<Bits>(random())), whole, whole / 1000, power}) {
            std::array<char, 32> text{};
            std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific);
            INFO(text.data());
            REQUIRE((std::isfinite(value) ? Amount(value) == of(text.data()) : !Amount(value).valid()));
        }
    }
    CHECK(Amount(TestType{-0.0}).is_zero());
}

TEST_CASE("an amount goes out as the nearest double") {
    std::mt19937_64 random(1);
    for (int turn = 0; turn < 3000; ++turn) {
        const Amount amount = Amount(static_cast<std::int64_t>(random())).scaled(turn % 700 - 360);
        INFO(amount);
        REQUIRE(amount.to_double() == std::strtod(amount.to_string().c_str(), nullptr));
    }
    CHECK(Amount().to_double() == 0);
    CHECK(of("-1e9000000000000000").to_double() == -std::numeric_limits<double>::infinity());
    CHECK(of("1e-9000000000000000").to_double() == 0);
}

TEST_CASE("amounts go on past the range of a double") {
    CHECK(of("1.5e400") * of("2e400") == of("3e800"));
    CHECK(of("1.5e400") + 1 == of("1.5e400"));
    CHECK(of("1.5e400") > Amount(std::numeric_limits<double>::max()));
    CHECK(std::isinf(of("1.5e400").to_double()));
    CHECK(of("1e9000000000000000").to_string() == "1e9000000000000000");
}

TEST_CASE("a cost curve is rounded once") {
    CHECK(Amount(1.15).pow(2) == of("1.3225"));
    CHECK(Amount(1.15).pow(100) == of("1174313.45070028846"));
    CHECK(Amount(2).pow(-3) == of("0.125"));
    CHECK(Amount(-2).pow(3) == -8);
    CHECK(Amount(10).pow(5'000'000'000) == of("1e5000000000"));
    CHECK(Amount(1).pow(INT64_MIN) == 1);
    CHECK(Amount(0).pow(0) == 1);
}

TEST_CASE("what has no value is invalid and stays so") {
    const Amount invalid = GENERATE(Amount(1) / 0, Amount(std::nan("")), Amount(HUGE_VAL), Amount(0).pow(-1),
                                    Amount(10).pow(INT64_MAX), of("9e9000000000000000") * 2);
    for (const Amount result : {invalid, invalid + 1, Amount(-1) + invalid, invalid - invalid, invalid * 0,
                                Amount(1) / invalid, invalid.pow(0), invalid.floor(), invalid.scaled(-5)}) {
        CHECK_FALSE(result.valid());
    }
    CHECK_FALSE(invalid.to_integer());
    CHECK(Amount(0.1).pow(INT64_MAX).is_zero());
}

TEST_CASE("amounts are ordered by value") {
    const std::vector<Amount> rising{of("-1e400"), -20, -3, of("-1e-400"), 0, of("1e-400"), 3, 20, of("1e400")};
    for (std::size_t i = 0; i < rising.size(); ++i) {
        for (std::size_t j = 0; j < rising.size(); ++j) CHECK(((rising[i] <=> rising[j]) == (i <=> j)));
    }
}

TEST_CASE("floor and ceil give the whole numbers on each side") {
    CHECK(Amount(2.5).floor() == 2);
    CHECK(Amount(2.5).ceil() == 3);
    CHECK(Amount(-2.5).floor() == -3);
    CHECK(of("1e-30").ceil() == 1);
    CHECK(of("1e400").floor() == of("1e400"));
}

TEST_CASE("each notation has its suffixes, and is scientific past them") {
    const auto shown = [](Notation notation) {
        std::string all;
        for (const char* amount :
             {"999", "45678", "1e15", "1.2e34", "1e36", "1e63", "9.99e305", "1e306", "1e2042", "1e2043"})
            all += of(amount).display(Round::down, notation) + " ";
        return all;
    };
    CHECK(shown(Notation::suffixes) == "999 45.6K 1Qa 12Dc 1UDc 1Vg 999Ce 1e306 1e2042 1e2043 ");
    CHECK(shown(Notation::letters) == "999 45.6K 1aa 12ag 1ah 1aq 999ds 1dt 100zz 1e2043 ");
    CHECK(shown(Notation::scientific) == "999 4.56e4 1e15 1.2e34 1e36 1e63 9.99e305 1e306 1e2042 1e2043 ");
    CHECK(shown(Notation::engineering) == "999 45.6e3 1e15 12e33 1e36 1e63 999e303 1e306 100e2040 1e2043 ");
    CHECK(of("9.991e17").display(Round::up, Notation::suffixes) == "1Qi");
}

TEST_CASE("display rounds balances down and prices up") {
    CHECK(Amount(0).display() == "0");
    CHECK(Amount(999.9).display() == "999");
    CHECK(Amount(999.1).display(Round::up) == "1K");
    CHECK(Amount(1239).display() == "1.23K");
    CHECK(Amount(1231).display(Round::up) == "1.24K");
    CHECK(Amount(45'600'000).display(Round::up) == "45.6M");
    CHECK(Amount(0.25).display() == "0.25");
    CHECK(of("1e15").display() == "1e15");
    CHECK(of("4.5e400").display() == "4.5e400");
    CHECK(Amount(-1231).display() == "-1.24K");
}

TEST_CASE("text that is no amount gets an error with the cause") {
    for (const char* text : {"", "-", ".", "lots", "1e", "e5", "1.2.3", "1 500", "0x10", "1e1.5", "1.5K"}) {
        CHECK_FALSE(Amount::parse(text));
    }
    CHECK(mentions(Amount::parse("1,500").error().message, "comma is ambiguous"));
    CHECK(mentions(Amount::parse("-Infinity").error().message, "finite"));
    CHECK(mentions(Amount::parse("1e99999999999999999999").error().message, "exponent"));
    CHECK(of(" +001.50E+2 ") == 150);
}
