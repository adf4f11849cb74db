// Rules in which more is not always better.
#include "projections/journey/check.hpp"
#include "projections/journey/model/problem.hpp"
#include "projections/journey/solver.hpp"
#include "tests/projections/journey/plain_search.hpp"
#include "tests/projections/journey/worlds.hpp"
#include "tools/bench/large_world.hpp"

namespace waymark::test {
namespace {

using namespace detail::journey;
using Kinds = std::set<std::string>;

/// The fatal moves, which must be proved to be all.
Kinds all_fatal(const detail::RuleSet& rules, std::uint64_t states) {
    const auto findings = detail::journey::check(rules, {.states = states});
    CHECK(findings.unknown == std::vector<std::string>{});
    Kinds kinds;
    for (const auto& softlock : findings.softlocks) kinds.insert(kind_of(softlock.fatal));
    return kinds;
}

Kinds all_fatal(const std::string& rules, std::uint64_t states) {
    return all_fatal(detail::inside(rules_of(rules)).rules, states);
}

TEST_CASE("a `not` that changes no play leaves a large world's proofs as they are") {
    const std::string world = bench::LargeWorld(1).rules();
    const auto [entry, condition] = GENERATE(table<std::string, std::string>({
        {"id = 'forged_0', requires = [", "{ not = { goal = 'dawn' } }, "},
        {"id = 'shrine_0', requires = [", "{ not = { goal = 'dawn' } }, "},
        {"id = 'blow_shell_0', requires = [", "{ not = { flag = 'lit_2' } }, "},
        {"id = 'blow_shell_0', requires = [", "{ not = { has = 'crop_1' } }, "},
    }));
    CAPTURE(entry, condition);
    CHECK(all_fatal(std::string(world).insert(world.find(entry) + entry.size(), condition), 200'000) ==
          all_fatal(world, 200'000));
}

TEST_CASE("a dozen doors that shut once leave the softlocks of a large world settled") {
    Kinds fatal;
    for (int floor = 1; floor <= 48; floor += 4)
        fatal.insert({"use flood_" + std::to_string(floor), "go pit_" + std::to_string(floor + 2)});
    CHECK(all_fatal(bench::keys_and_doors_world(48, true), 1'000'000) == fatal);
}

TEST_CASE("doors that shut behind the player in any order are judged one by one") {
    CHECK(all_fatal(bench::sealing_world(12), 400'000) == Kinds{"use seal_4", "use seal_8", "use seal_12"});
    const detail::RuleSet small = detail::inside(rules_of(bench::sealing_world(4))).rules;
    CHECK(all_fatal(small, 100'000) == Kinds{"use seal_4"});
}

TEST_CASE("a way back to storage that shuts a door is no round trip") {
    const detail::RuleSet rules = small_game(R"(
        item = [{ id = 'gem' }]
        place = [{ id = 'a', storage = true }, { id = 'vault', items = { gem = 1 } }, { id = 'slide' }, { id = 'drain' }]
        route = [{ from = 'a', to = 'vault', requires = [{ not = { visited = 'drain' } }] },
                 { from = 'a', to = 'slide', one_way = true }, { from = 'slide', to = 'drain', one_way = true },
                 { from = 'drain', to = 'a', one_way = true }]
        goal = [{ id = 'win', requires = [{ at = 'a' }, { has = 'gem' }] }])");
    const Problem problem(rules);
    Solver solver(problem.game);
    const SearchBudget limits;
    Budget budget(limits);
    Values on_the_slide = solver.model().project(problem.values);
    on_the_slide[place_var] = 2;
    CHECK(!solver.graph().node(solver.graph().explore(on_the_slide, budget)).may_win);
    CHECK(all_fatal(rules, 10'000) == Kinds{"go slide"});
}

TEST_CASE("a finite currency can be wasted") {
    const auto camp = [](const std::string& finite) {
        return small_game("currency = [{ id = 'point', start = 3" + finite + R"( }, { id = 'fame', finite = true }]
            knowledge = [{ id = 'swim' }, { id = 'juggle' }]
            place = [{ id = 'a' }, { id = 'isle', requires = [{ knows = 'swim' }, { currency = 'fame', below = 5 }] }]
            route = [{ from = 'a', to = 'isle' }]
            recipe = [{ id = 'swim', once = true, takes = { point = 2 }, unlocks = { knowledge = ['swim'] } },
                      { id = 'juggle', once = true, takes = { point = 2 }, unlocks = { knowledge = ['juggle'] } }]
            goal = [{ id = 'win', requires = [{ at = 'isle' }] }])");
    };
    CHECK(all_fatal(camp(", finite = true"), 10'000) == Kinds{"use juggle"});
    CHECK(all_fatal(camp(""), 10'000).empty());
}

}  // namespace
}  // namespace waymark::test
