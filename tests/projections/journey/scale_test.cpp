// Worlds that no plain search could finish.
#include <algorithm>
#include <waymark/journey.hpp>

#include "projections/journey/check.hpp"
#include "tests/projections/journey/plain_search.hpp"
#include "tests/projections/journey/worlds.hpp"
#include "tools/bench/large_world.hpp"

namespace waymark::test {
namespace {

using detail::journey::Findings;

Findings findings_within(const std::string& rules, std::uint64_t states) {
    return detail::journey::check(detail::inside(rules_of(rules)).rules, {.states = states});
}

std::set<std::string> fatal_kinds(const Findings& findings) {
    std::set<std::string> kinds;
    for (const auto& softlock : findings.softlocks) kinds.insert(kind_of(softlock.fatal));
    return kinds;
}

TEST_CASE("a bill of materials of millions is played in one batch a recipe") {
    const std::string rules = bench::crafting_world(14);
    const Findings findings = findings_within(rules, 100'000);
    CHECK(findings.winnable == true);
    CHECK(findings.unknown.empty());

    Play play(rules);
    const Ghost ghost = must(Ghost::plan(play.state()));
    CHECK(ghost.moves().size() == 29);
    CHECK(ghost.moves().front().action.count > 1'000'000);
    for (const GhostMove& move : ghost.moves()) must(play.attempt(move.action));
    CHECK(play.state().completed("win"));
}

TEST_CASE("hints that know nothing of each other lead through a bill of materials") {
    Play play(bench::crafting_world(5));
    for (int batch = 0; batch < 11; ++batch) must(play.attempt(Guide().hint(play.state()).next.value()));
    CHECK(play.state().completed("win"));
}

TEST_CASE("a game is known to be winnable even if its counts are too large to plan with") {
    CHECK(findings_within(bench::crafting_world(30), 100'000).winnable == true);
}

TEST_CASE("the softlocks of a long game of keys and doors are all found, with or without doors that shut") {
    const bool shuts = GENERATE(false, true);
    const Findings findings = findings_within(bench::keys_and_doors_world(12, shuts), 1'000'000);
    std::set<std::string> fatal{"go pit_3", "go pit_7", "go pit_11"};
    if (shuts) fatal.insert({"use flood_1", "use flood_5", "use flood_9"});
    CHECK(findings.winnable == true);
    CHECK(fatal_kinds(findings) == fatal);
    CHECK(findings.unknown.empty());
}

TEST_CASE("a passage that is closed to whoever carries the prize is decided among many that do not matter") {
    const bool has_detour = GENERATE(false, true);
    std::string items = "item = [{ id = 'prize' }";
    std::string places = "place = [{ id = 'a' }, { id = 'vault', storage = true, items = { prize = 1 } }";
    std::string routes = "route = [{ from = 'a', to = 'vault', requires = [{ not = { has = 'prize' } }] }";
    for (int number = 0; number < 30; ++number) {
        const std::string id = "n" + std::to_string(number);
        items.append(", { id = '").append(id).append("' }");
        places.append(", { id = '").append(id).append("', storage = true, items = { ").append(id).append(" = 1 } }");
        routes.append(", { from = 'vault', to = '").append(id).append("', requires = [{ not = { has = 'n");
        routes.append(std::to_string((number + 1) % 30)).append("' } }] }");
    }
    if (has_detour) routes += ", { from = 'n7', to = 'a', one_way = true }";
    const detail::RuleSet rules =
        small_game(items + "]\n" + places + "]\n" + routes +
                       "]\ngoal = [{ id = 'win', requires = [{ at = 'a' }, { has = 'prize' }] }]",
                   ", capacity = 5");
    CHECK(detail::journey::check(rules, {.states = 400'000}).winnable == has_detour);
}

}  // namespace
}  // namespace waymark::test
