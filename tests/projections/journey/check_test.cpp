#include "projections/journey/check.hpp"

#include <algorithm>

#include "projections/journey/ways.hpp"
#include "projections/state/handles.hpp"
#include "tests/projections/journey/plain_search.hpp"
#include "tests/projections/journey/worlds.hpp"
#include "tools/bench/large_world.hpp"

namespace waymark::test {
namespace {

using detail::journey::check;
using detail::journey::Findings;
using IdList = std::vector<std::string>;

IdList fatal_moves(const Findings& findings) {
    IdList moves;
    for (const auto& trap : findings.softlocks) moves.push_back(kind_of(trap.fatal));
    std::ranges::sort(moves);
    return moves;
}

TEST_CASE("chapters are the unavoidable goals, by dependency before file order") {
    const Findings findings = check(detail::inside(rules_of(forge_world)).rules);
    CHECK(findings.chapters == IdList{"keyed", "escape"});
    REQUIRE(fatal_moves(findings) == IdList{"use sell"});
    CHECK(findings.softlocks[0].actions.size() == 2);
    CHECK(findings.unknown.empty());
}

TEST_CASE("the example adventure is sound, and its ways differ in the crossing and the light") {
    const Rules rules = Rules::load(adventure_file);
    const Findings findings = check(detail::inside(rules).rules);
    CHECK(rules.warnings().empty());
    CHECK(findings.winnable == true);
    CHECK((!findings.has_flaws() && findings.unknown.empty()));
    CHECK(findings.chapters == IdList{"keeper", "crossing", "light", "pendulum", "gear", "restart"});
    const auto ways = detail::journey::find_ways(detail::inside(rules).rules, false, {});
    CHECK(ways.exhaustive);
    CHECK(ways.ways.size() == 6);
}

TEST_CASE("a goal that always completes along with the win is a chapter, however the hold is arranged") {
    const Findings findings = check(small_game(R"(
        flag = [{ id = 'noticed' }]
        item = [{ id = 'ring', installable = true }, { id = 'cup', installable = true }, { id = 'pin' }, { id = 'nut' }]
        place = [{ id = 'a', region = 'r', storage = true, items = { ring = 2, pin = 2 } },
                 { id = 'b', region = 'r', storage = true, items = { cup = 1 } },
                 { id = 'c', region = 'r', storage = true, items = { nut = 2 } }]
        goal = [{ id = 'win', requires = [{ has = 'ring', count = 2 }], unlocks = { flags = ['noticed'] } },
                { id = 'vain', requires = [{ flag = 'noticed' }, { has = 'ring', count = 2 }] }])",
                                               ", capacity = 3"));
    CHECK(findings.chapters == IdList{"win", "vain"});
}

TEST_CASE("a key behind its own door is a cycle, and what only lies behind it is not") {
    const Findings findings = check(small_game(R"(
        item = [{ id = 'key' }, { id = 'ice' }, { id = 'water' }, { id = 'myth' }]
        place = [{ id = 'a', region = 'r' },
                 { id = 'vault', region = 'r', requires = [{ has = 'key' }], items = { key = 1, ice = 1 } }]
        recipe = [{ id = 'melt', takes = { ice = 1 }, gives = { water = 1 } },
                  { id = 'freeze', takes = { water = 1 }, gives = { ice = 1 } }]
        goal = [{ id = 'win', requires = [{ has = 'water' }] }])"));
    CHECK(findings.winnable == false);
    CHECK(findings.cycles == std::vector<IdList>{{"item:key", "place:vault"}});
    CHECK(findings.unobtainable == IdList{"key", "ice", "water", "myth"});
}

TEST_CASE("an item that is used up cannot be used twice") {
    const Findings findings = check(small_game(R"(
        flag = [{ id = 'x' }, { id = 'y' }]
        item = [{ id = 'coin' }, { id = 'weed' }]
        place = [{ id = 'a', storage = true, items = { coin = 1 } }]
        recipe = [{ id = 'pay_x', takes = { coin = 1 }, unlocks = { flags = ['x'] } },
                  { id = 'pay_y', takes = { coin = 1 }, unlocks = { flags = ['y'] } },
                  { id = 'pick', gives = { weed = 1 } }]
        goal = [{ id = 'win', requires = [{ flag = 'x' }, { flag = 'y' }] }])"));
    CHECK(findings.winnable == false);
    CHECK(findings.unknown.empty());
}

TEST_CASE("leaving an endless supply too early is fatal, however much could have been stored") {
    const Findings findings = check(small_game(R"(
        item = [{ id = 'ore' }, { id = 'pass' }, { id = 'bar' }]
        place = [{ id = 'a', storage = true, items = { pass = 1 } }, { id = 'mine' }]
        route = [{ from = 'a', to = 'mine', requires = [{ has = 'pass' }] }]
        recipe = [{ id = 'dig', at = ['mine'], gives = { ore = 1 } },
                  { id = 'smelt', at = ['a'], takes = { ore = 2 }, gives = { bar = 1 }, requires = [{ goal = 'retired' }] },
                  { id = 'retire', at = ['a'], takes = { pass = 1 }, unlocks = { flags = ['idle'] } }]
        flag = [{ id = 'idle' }]
        goal = [{ id = 'retired', requires = [{ flag = 'idle' }] }, { id = 'win', requires = [{ has = 'bar' }] }])",
                                               ", capacity = 2"));
    CHECK(fatal_moves(findings) == IdList{"use retire"});
    CHECK(findings.unknown.empty());
}

TEST_CASE("what only the game can bring about is assumed, and listed") {
    const Findings findings = check(small_game(R"(
        currency = [{ id = 'gold' }]
        place = [{ id = 'a' }]
        goal = [{ id = 'rich', requires = [{ currency = 'gold', amount = '1e400' }] },
                { id = 'solvent', requires = [{ currency = 'gold', amount = 5 }] },
                { id = 'win', requires = [{ currency = 'gold', amount = 50 }, { value = 'rally', at_least = 3 }] }])"));
    CHECK(findings.winnable == true);
    CHECK(findings.chapters == IdList{"solvent", "win"});
    REQUIRE(findings.assumptions.size() == 2);
    CHECK(findings.assumptions[1].subjects == IdList{"value:rally"});
}

TEST_CASE("an assumed level brings every lower one with it") {
    std::string goals = "currency = [{ id = 'gold' }]\nplace = [{ id = 'a' }]\ngoal = [\n";
    for (int level = 1; level <= 200; ++level) {
        const std::string id = level == 20 ? "win" : "g" + std::to_string(level);
        goals += "{ id = '" + id + "', requires = [{ currency = 'gold', amount = " + std::to_string(level) + " }] },\n";
    }
    CHECK(check(small_game(goals + "]")).chapters.size() == 20);
}

TEST_CASE("fractions of a currency add up exactly") {
    const auto winnable = [](const std::string& price) {
        return check(small_game("currency = [{ id = 'gold', start = 0.15 }]\nplace = [{ id = 'a' }]\n"
                                "recipe = [{ id = 'tip', gives = { gold = 0.2 }, once = true }]\n"
                                "goal = [{ id = 'win', requires = [{ currency = 'gold', amount = " +
                                price + " }] }]"))
            .winnable;
    };
    CHECK(winnable("0.35") == true);
    CHECK(winnable("0.36") == false);
}

TEST_CASE("a goal's reward is all there is of a currency only if that is finite, or recipes take it") {
    const auto winnable = [](const std::string& currency, const std::string& recipes) {
        return check(small_game("currency = [{ id = 'gold', start = 10" + currency + " }]\nrecipe = [" + recipes + R"(]
            place = [{ id = 'a' }]
            goal = [{ id = 'first', requires = [{ currency = 'gold', amount = 10 }], gives = { gold = 5 } },
                    { id = 'win', requires = [{ currency = 'gold', amount = 1000 }] }])"))
            .winnable;
    };
    CHECK(winnable("", "") == true);
    CHECK(winnable(", finite = true", "") == false);
    CHECK(winnable("", "{ id = 'donate', takes = { gold = 1 } }") == false);
}

TEST_CASE("amounts too far apart to count give no answer rather than a wrong one") {
    const Findings findings = check(small_game(R"(
        currency = [{ id = 'gold' }]
        place = [{ id = 'a' }]
        recipe = [{ id = 'tip', gives = { gold = 1 }, once = true }, { id = 'heist', gives = { gold = '1e30' }, once = true }]
        goal = [{ id = 'win', requires = [{ currency = 'gold', amount = '1e400' }] }])"));
    CHECK(findings.winnable != true);
}

TEST_CASE("a search that is cancelled or out of budget says what it left open") {
    const auto rules = detail::inside(rules_of(bench::LargeWorld(1).rules())).rules;
    std::atomic<bool> cancel{false};
    SearchBudget budget = GENERATE(SearchBudget{.states = 10}, SearchBudget{.bytes = 100}, SearchBudget{});
    budget.cancel = &cancel;
    budget.on_progress = [&](const SearchProgress&) { cancel = true; };
    const Findings findings = check(rules, budget);
    CHECK(findings.winnable != false);
    CHECK(findings.unobtainable.empty());
    CHECK(std::ranges::count(findings.unknown, "softlocks") == 1);
}

TEST_CASE("a large world's traps are all found, and its other moves proved harmless") {
    const Findings findings = check(detail::inside(rules_of(bench::LargeWorld(2).rules())).rules, {.states = 400'000});
    CHECK(findings.winnable == true);
    CHECK(fatal_moves(findings) == IdList{"go pit_1", "go pit_5", "use sell_blade_2", "use sell_blade_6"});
    CHECK(findings.unknown.empty());
}

TEST_CASE("a trap that lies off the winning path is found among more errands than a search could order") {
    std::string items = "item = [{ id = 'key' }, { id = 'acid' }";
    std::string lying = "key = 1";
    for (int number = 0; number < 60; ++number) {
        items += ", { id = 'gem" + std::to_string(number) + "' }";
        lying += ", gem" + std::to_string(number) + " = 1";
    }
    const Findings findings =
        check(small_game(items + "]\nplace = [{ id = 'a', region = 'r', items = { " + lying + R"( } },
                 { id = 'lab', region = 'r', items = { acid = 1 } }, { id = 'out' }]
        route = [{ from = 'a', to = 'out', requires = [{ has = 'key' }] }]
        recipe = [{ id = 'etch', takes = { key = 1, acid = 1 } }]
        goal = [{ id = 'win', requires = [{ at = 'out' }] }])"),
              {.states = 100'000});
    CHECK(fatal_moves(findings) == IdList{"use etch"});
    CHECK(findings.unknown.empty());
}

TEST_CASE("a trap that lies off the winning path is found in a world too large to settle") {
    std::string rules = bench::LargeWorld(3).rules();
    const std::string recipes = "recipe = [";
    rules.insert(rules.find(recipes) + recipes.size(), "{ id = 'etch', takes = { blade_9 = 1, relic_8 = 1 } },");
    const IdList fatal = fatal_moves(check(detail::inside(rules_of(rules)).rules, {.states = 1'000'000}));
    CHECK(std::ranges::count(fatal, "use etch") == 1);
}

}  // namespace
}  // namespace waymark::test
