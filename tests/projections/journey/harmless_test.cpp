#include "projections/journey/softlocks/harmless.hpp"

#include <algorithm>

#include "projections/journey/model/actions.hpp"
#include "projections/journey/solver.hpp"
#include "tests/projections/journey/plain_search.hpp"
#include "tests/projections/journey/random_world.hpp"
#include "tests/projections/journey/worlds.hpp"

namespace waymark::test {
namespace {

using namespace detail;
using namespace detail::journey;
using Ids = std::set<std::string>;

/// "verb id" of each move that is not proved harmless.
Ids doubts(const RuleSet& rules) {
    const Problem problem(rules);
    Solver solver(problem.game);
    const Model& model = solver.model();
    const SearchBudget budget;
    Budget work(budget);
    const Marks harmless = find_harmless(solver, model.project(problem.values), work);
    Ids kinds;
    for (MoveId id = 0; id < harmless.size(); ++id) {
        if (harmless[id] == 0) kinds.insert(kind_of(action_for(model, {id}, problem.values, problem.state)));
    }
    return kinds;
}

/// Checks that `fatal` really are the fatal moves, and that none of them is called harmless.
void expect_doubted(const RuleSet& rules, const Ids& fatal) {
    CHECK(PlainSearch(rules, SIZE_MAX).fatal_moves() == fatal);
    const Ids doubted = doubts(rules);
    CAPTURE(doubted);
    CHECK(std::ranges::includes(doubted, fatal));
}

TEST_CASE("no move of the example adventure is in doubt, whichever crossing and light the player chose") {
    CHECK(doubts(inside(Rules::load(adventure_file)).rules).empty());
}

TEST_CASE("using up an item is harmless only while nothing else needs it") {
    const auto world = [](const std::string& gain) {
        return small_game(R"(
            flag = [{ id = 'fed' }, { id = 'paid' }]
            item = [{ id = 'egg' }, { id = 'straw' }]
            place = [{ id = 'a', items = { egg = 1 } }]
            goal = [{ id = 'win', requires = [{ flag = 'fed' }, { any = [{ flag = 'paid' }, { has = 'straw' }] }] }]
            recipe = [{ id = 'cook', takes = { egg = 1 }, unlocks = { flags = ['fed'] } },
                      { id = 'rake', gives = { straw = 1 } },
                      { id = 'sell', takes = { egg = 1 }, )" +
                          gain + " }]");
    };
    CHECK(doubts(world("gives = { straw = 1 }")) == Ids{"use sell"});
    CHECK(doubts(world("unlocks = { flags = ['paid'] }")) == Ids{"use cook", "use sell"});
}

TEST_CASE("an item that teaches when it is installed is needed for that") {
    expect_doubted(small_game(R"(
        flag = [{ id = 'sold' }]
        knowledge = [{ id = 'wiring' }]
        item = [{ id = 'fuse', installable = true, skill = 'wiring' }]
        place = [{ id = 'a', items = { fuse = 1 } }]
        recipe = [{ id = 'sell', takes = { fuse = 1 }, unlocks = { flags = ['sold'] } }]
        goal = [{ id = 'win', requires = [{ flag = 'sold' }, { knows = 'wiring' }] }])"),
                   {"use sell"});
}

TEST_CASE("filling the hold is fatal where it leaves no hand free to put the way home back on") {
    expect_doubted(small_game(R"(
        item = [{ id = 'mask', installable = true, slot = 'face' }, { id = 'veil', installable = true, slot = 'face' },
                { id = 'pearl' }]
        place = [{ id = 'a', storage = true, items = { mask = 1 } }, { id = 'reef', items = { veil = 1, pearl = 1 } }]
        route = [{ from = 'a', to = 'reef', requires = [{ installed = 'mask' }] }]
        goal = [{ id = 'win', requires = [{ at = 'a' }, { has = 'pearl' }] }])",
                              ", capacity = 2"),
                   {"take pearl"});
}

TEST_CASE("a key that can be stored behind its own door does not promise the way back in") {
    expect_doubted(small_game(R"(
        item = [{ id = 'key' }]
        place = [{ id = 'a', region = 'r', items = { key = 1 } },
                 { id = 'vault', region = 'r', storage = true, requires = [{ has = 'key' }] }]
        goal = [{ id = 'win', requires = [{ visited = 'vault' }, { at = 'a' }, { has = 'key' }] }])"),
                   {"go a"});
}

TEST_CASE("on small random worlds no fatal move is called harmless") {
    int with_fatal = 0;
    int without_doubts = 0;
    const auto [world, count] = GENERATE(table<std::string (*)(std::uint64_t), int>(
        {{tame_world, 150}, {tame_knotty_world, 50}, {knotty_world, 50}, {door_world, 50}}));
    for (std::uint64_t seed = 1; seed <= world_count(count); ++seed) {
        const std::string text = world(seed);
        const RuleSet rules = inside(rules_of(text)).rules;
        const PlainSearch plain(rules, 300);
        if (!plain.winnable[0]) continue;
        const Ids fatal = plain.fatal_moves();
        const Ids doubted = doubts(rules);
        CAPTURE(seed, text, fatal, doubted);
        CHECK(std::ranges::includes(doubted, fatal));
        with_fatal += fatal.empty() ? 0 : 1;
        without_doubts += doubted.empty() ? 1 : 0;
    }
    CHECK(std::min(with_fatal, without_doubts) >= count / 35);
}

}  // namespace
}  // namespace waymark::test
