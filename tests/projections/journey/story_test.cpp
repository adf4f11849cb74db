// Chapters that nobody wrote.
#include <waymark/journey.hpp>

#include "projections/journey/adoption.hpp"
#include "projections/journey/check.hpp"
#include "projections/rules/write.hpp"
#include "tests/projections/journey/worlds.hpp"
#include "tools/bench/large_world.hpp"

namespace waymark::test {
namespace {

using Names = std::vector<std::string>;

/// `key` is the entry of the item that opens the isle, and `game` and `goals` add to those tables.
std::string lighthouse(const std::string& game = "", const std::string& goals = "", const std::string& key = "key",
                       const std::string& was = "") {
    return "game = { id = 'light', version = '1', win = 'win'" + game + " }\n" + "item = [{ id = '" + key + "'" + was +
           R"( }, { id = 'bow' }, { id = 'blade' }, { id = 'shell' },
            { id = 'glass', installable = true, slot = 'lamp' }, { id = 'mirror', installable = true, slot = 'lamp' }]
        world = { start = 'dock' }
        flag = [{ id = 'lit_*' }]
        place = [{ id = 'dock', items = { bow = 1, blade = 1, shell = 1 } }, { id = 'isle', items = { glass = 1, mirror = 1 } },
                 { id = 'cave', requires = [{ any = [{ installed = 'glass' }, { installed = 'mirror' }] }] }]
        route = [{ from = 'isle', to = 'cave' }, { from = 'dock', to = 'isle', requires = [{ has = ')" +
           key + R"(' }] }]
        recipe = [{ id = 'light_east', at = ['cave'], unlocks = { flags = ['lit_east'] } },
                  { id = 'light_west', at = ['cave'], unlocks = { flags = ['lit_west'] } },
                  { id = 'weld', takes = { bow = 1, blade = 1 }, gives = { )" +
           key + R"( = 1 } }]
        goal = [{ id = 'win', requires = [{ flag = 'lit_east' }, { flag = 'lit_west' }, { at = 'dock' }] })" +
           goals + "]";
}

Names story_of(const Play& play) {
    Names names;
    for (const Chapter& chapter : play.state().chapters()) names.push_back(chapter.id + ": " + chapter.name);
    return names;
}

Names story_of(const std::string& rules) { return story_of(Play(must(compile(rules_of(rules))))); }

const Names lighthouse_story{"get/key: Get key to reach isle", "get/glass: Get glass or mirror for the lamp",
                             "set/lit_east: Light east and west", "win: win"};

TEST_CASE("given only a win, the chapters are what every winning run achieves") {
    CHECK(story_of(lighthouse()) == lighthouse_story);
    CHECK(story_of(lighthouse("", ", { id = 'comber', requires = [{ has = 'shell' }] }")) == lighthouse_story);
    CHECK(story_of(lighthouse(", derive_chapters = false")) == Names{"win: win"});
}

TEST_CASE("written chapters take the place of derived ones") {
    const std::string written = ", { id = 'smith', requires = [{ has = 'key' }] }";
    CHECK(story_of(lighthouse("", written)) == Names{"smith: smith", "win: win"});
    Names mixed = lighthouse_story;
    mixed.front() = "smith: smith";
    CHECK(story_of(lighthouse(", derive_chapters = true", written)) == mixed);
}

TEST_CASE("compiled rules keep their derived chapters, and compile to themselves") {
    const std::string text = detail::rules_to_toml(detail::inside(must(compile(rules_of(lighthouse())))).rules);
    const Rules shipped = Rules::parse(text);
    CHECK(shipped.warnings().empty());
    CHECK(story_of(Play(shipped)) == lighthouse_story);
    CHECK(detail::rules_to_toml(detail::inside(must(compile(shipped))).rules) == text);
    CHECK(detail::journey::check(detail::inside(shipped).rules).derived.size() == 3);
}

TEST_CASE("an update counts again the derived chapters that a player has completed") {
    const detail::MigrateOptions deriving{
        .derive_chapters = [](detail::RuleSet& rules, std::vector<Warning>& warnings) {
            detail::derive_chapters(rules, warnings);
        }};
    Play play(lighthouse(", derive_chapters = false"));
    play.perform({R"({"do": "take", "item": "bow"})", R"({"do": "take", "item": "blade"})",
                  R"({"do": "use", "recipe": "weld"})", R"({"do": "go", "place": "isle"})",
                  R"({"do": "take", "item": "mirror"})"});
    CHECK(must(play.adopt(rules_of(lighthouse()), deriving)).chapters_after.size() == 2);
    CHECK(!must(play.adopt(rules_of(lighthouse()), deriving)).changed);
    CHECK(!play.adopt(lighthouse()).changed);

    const MigrationReport renamed = must(play.adopt(rules_of(lighthouse("", "", "pass", ", was = ['key']")), deriving));
    CHECK(renamed.goals_gained.empty());
    CHECK(renamed.chapters_after.size() == 2);
    CHECK(play.state().completed("get/pass"));
}

TEST_CASE("a long game gets no more derived chapters than a player can take in") {
    const auto findings =
        detail::journey::check(detail::inside(rules_of(bench::keys_and_doors_world(40, false))).rules);
    CHECK(findings.derived.size() >= 10);
    CHECK(findings.derived.size() <= 20);
}

}  // namespace
}  // namespace waymark::test
