// The expected digits are from Python's decimal module, at 120 places.
#include <random>
#include <waymark/amount.hpp>

#include "tests/support/testing.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

Amount parsed(std::string_view text) { return must(Amount::parse(text)); }

}  // namespace

TEST_CASE("roots, logarithms and powers are rounded once") {
    using Pair = std::pair<const char*, const char*>;
    for (const auto& [x, root] : std::initializer_list<Pair>{
             {"0", "0"},
             {"2", "1.41421356237309505"},
             {"144", "12"},
             {"0.001", "0.0316227766016837933"},
             {"1e401", "3.16227766016837933e200"},
             {"999999999999999999", "999999999.999999999"},
             {"1.5e-9000000001", "3.87298334620741689e-4500000001"},
         })
        CHECK(parsed(x).sqrt() == parsed(root));
    for (const auto& [x, log] : std::initializer_list<Pair>{
             {"1", "0"},
             {"2", "0.301029995663981195"},
             {"1e308", "308"},
             {"0.02", "-1.6989700043360188"},
             {"1.00000000000000001", "4.34294481903251825e-18"},
             {"0.999999999999999999", "-4.34294481903251828e-19"},
             {"7e8999999999999999", "8999999999999999.85"},
         })
        CHECK(parsed(x).log10() == parsed(log));
    using Triple = std::tuple<const char*, const char*, const char*>;
    for (const auto& [x, power, result] : std::initializer_list<Triple>{
             {"16", "0.25", "2"},
             {"2", "0.5", "1.41421356237309505"},
             {"1.15", "100.5", "1259310.88003318769"},
             {"1e400", "0.15", "1e60"},
             {"10", "-2.5", "0.00316227766016837933"},
             {"0.5", "1e-12", "0.999999999999306853"},
             {"1.00000000000000001", "1e25", "1.54997674587343813e43429448"},
             {"3e1000000", "1234.5678", "1.09279266802048761e1234568389"},
             {"-2", "3", "-8"},
         })
        CHECK(parsed(x).pow(parsed(power)) == parsed(result));
    CHECK(Amount(9).pow(0.5) == 3);
    CHECK(Amount(9).pow(1.5F) == 27);
    CHECK(Amount(0).pow(0.5) == 0);
    for (const Amount& senseless :
         {Amount(-1).sqrt(), Amount(0).log10(), Amount(-8).pow(0.5), Amount(0).pow(-0.5), Amount(10).pow(1e30)})
        CHECK_FALSE(senseless.valid());
}

TEST_CASE("purchases on a geometric curve cost their sum") {
    using Row = std::tuple<const char*, const char*, std::int64_t, std::int64_t, const char*>;
    for (const auto& [first, ratio, owned, count, cost] : std::initializer_list<Row>{
             {"10", "1.15", 0, 1, "1e1"},
             {"10", "1.15", 0, 2, "21.5"},
             {"10", "1.15", 250, 1000, "4.96831568497450439e77"},
             {"7", "1", 5, 9, "63"},
             {"100", "0.5", 1, 3, "87.5"},
             {"1", "1.00000000000000001", 1000000000000000, 1000000000, "1010050172.1344189"},
             {"1e300", "1e10", 1000000, 3, "1.0000000001e10000320"},
         })
        CHECK(geometric_cost(parsed(first), parsed(ratio), owned, count) == parsed(cost));
    CHECK(geometric_cost(10, 1.15, 3, 0) == 0);
    CHECK_FALSE(geometric_cost(10, 0, 3, 1).valid());
    CHECK_FALSE(geometric_cost(10, 2, 3, -1).valid());
}

TEST_CASE("the most that can be afforded is affordable, and one more is not") {
    std::mt19937_64 random(1);
    for (int round = 0; round < 60; ++round) {
        const Amount first = Amount(random() % 100'000 + 1).scaled(static_cast<std::int64_t>(random() % 40) - 3);
        const Amount ratio = 1 + Amount(random() % 1000).scaled(-static_cast<std::int64_t>(random() % 8));
        const auto owned = static_cast<std::int64_t>(random() % 500);
        const auto count = static_cast<std::int64_t>(random() % 3000 + 1);
        const Amount cost = geometric_cost(first, ratio, owned, count);
        INFO(first << " " << ratio << " " << owned << " " << count);
        CHECK(max_affordable(cost, first, ratio, owned) == count);
        CHECK(max_affordable(cost - cost.scaled(-16), first, ratio, owned) == count - 1);
    }
    CHECK(max_affordable(-5, 10, 1.15, 0) == 0);
    CHECK(max_affordable(1e30, 1, 1, 5) == 999'999'999'999'999'994);
    CHECK(max_affordable(3, 1, 0.5, 0) == 999'999'999'999'999'999);
}
