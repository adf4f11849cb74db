#include "projections/journey/check.hpp"
#include "tests/projections/journey/worlds.hpp"

namespace waymark::test {
namespace {

using detail::journey::Findings;
using Labels = std::vector<std::string>;

Findings findings_of(const std::string& entries, const std::string& world = "") {
    return detail::journey::check(small_game(entries, world));
}

Labels first_gift(const Findings& findings) {
    Labels parts;
    for (const auto& part : findings.missing.at(0)) parts.push_back(part.amount.to_string() + " " + part.subject);
    return parts;
}

TEST_CASE("a game that cannot be won leads with the gift on its true cycle, and packing is no cycle") {
    const Findings findings = findings_of(R"(
        place = [{ id = 'a' }]
        flag = [{ id = 'crowned' }]
        item = [{ id = 'crate' }, { id = 'salt' }, { id = 'rake' }]
        recipe = [{ id = 'pack', takes = { salt = 6 }, gives = { crate = 1 } },
                  { id = 'unpack', takes = { crate = 1 }, gives = { salt = 6 } },
                  { id = 'buy', takes = { salt = 2 }, gives = { rake = 1 } },
                  { id = 'gather', gives = { salt = 1 }, requires = [{ has = 'rake' }] },
                  { id = 'crown', takes = { crate = 2 }, unlocks = { flags = ['crowned'] } }]
        goal = [{ id = 'win', requires = [{ flag = 'crowned' }] }])");
    CHECK(first_gift(findings) == Labels{"2 item:salt"});
    CHECK(findings.cycles == std::vector<Labels>{{"item:salt", "recipe:gather", "item:rake", "recipe:buy"}});
    for (const auto& gift : findings.missing) CHECK(gift.at(0).subject != "flag:crowned");
}

TEST_CASE("two faults need a gift of two things, and a shortage one more of what is short") {
    const std::string gate = R"(
        flag = [{ id = 'x' }, { id = 'y' }]
        item = [{ id = 'coin' }, { id = 'seal' }]
        goal = [{ id = 'win', requires = [{ flag = 'x' }, { flag = 'y' }] }]
        recipe = [{ id = 'pay', takes = { coin = 1 }, unlocks = { flags = ['x'] } },
                  { id = 'bribe', takes = { coin = 1, seal = 1 }, unlocks = { flags = ['y'] } }]
        )";
    CHECK(first_gift(findings_of(gate + "place = [{ id = 'a' }]")) == Labels{"2 item:coin", "1 item:seal"});
    CHECK(first_gift(findings_of(gate + "place = [{ id = 'a', items = { coin = 1, seal = 1 } }]")) ==
          Labels{"1 item:coin"});
}

TEST_CASE("what no play reaches is listed, and is a flaw only under strict rules") {
    const Findings findings = findings_of(R"(
        place = [{ id = 'a' }, { id = 'out' }, { id = 'loft' }, { id = 'beyond' }]
        route = [{ from = 'a', to = 'out' }, { from = 'out', to = 'beyond' }]
        goal = [{ id = 'win', requires = [{ at = 'out' }] }, { id = 'dust', requires = [{ visited = 'loft' }] }])");
    CHECK(findings.unreachable == Labels{"place:loft", "place:beyond", "goal:dust"});
    CHECK(!findings.has_flaws());
    CHECK(findings.has_flaws(true));
}

TEST_CASE("leaving the light behind is found, with what is lost and where") {
    const Findings findings = findings_of(R"(
        item = [{ id = 'torch' }, { id = 'idol' }]
        place = [{ id = 'a', items = { torch = 1 } },
                 { id = 'cave', storage = true, requires = [{ has = 'torch' }], items = { idol = 1 } },
                 { id = 'crypt', requires = [{ has = 'torch' }] }]
        route = [{ from = 'a', to = 'cave' }, { from = 'cave', to = 'crypt' }]
        goal = [{ id = 'win', requires = [{ at = 'crypt' }] }])",
                                          ", capacity = 2");
    REQUIRE(findings.softlocks.size() == 1);
    CHECK(findings.softlocks[0].actions.size() == 4);
    CHECK(findings.softlocks[0].lost == Labels{"item:torch"});
    CHECK(findings.softlocks[0].why == Labels{"is out of reach at cave, and is needed to go to cave"});
}

TEST_CASE("a softlock is intended only on a route that is marked, even if another leads to the same place") {
    const auto with_routes = [](const std::string& more) {
        return findings_of(R"(
            item = [{ id = 'sword' }]
            place = [{ id = 'a', region = 'r' }, { id = 'b', region = 'r', items = { sword = 1 } }, { id = 'lair' }]
            goal = [{ id = 'win', requires = [{ at = 'lair' }, { has = 'sword' }] }]
            route = [{ from = 'a', to = 'lair', one_way = true, fatal = true }, )" +
                           more + "]");
    };
    const Findings marked = with_routes("");
    REQUIRE(marked.softlocks.size() == 1);
    CHECK(marked.softlocks[0].intended);
    CHECK(!marked.has_flaws(true));
    CHECK(with_routes("{ from = 'b', to = 'lair', one_way = true }").has_flaws());
}

}  // namespace
}  // namespace waymark::test
