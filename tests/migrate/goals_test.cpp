#include "migrate/version.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;
using Ids = std::vector<std::string>;

namespace {

std::string farm(const std::string& goals, const std::string& reset_goals = "") {
    return R"(
currency = [{ id = "hay" }]
generator = [{ id = "barn", starts_unlocked = false, starts_available = false }]
flag = [{ id = "fair" }, { id = "prize" }]
reset = [{ id = "winter", currencies = ["hay"], goals = [)" +
           reset_goals + "] }]\ngoal = [" + goals + "]\n";
}

std::string hay_goal(const std::string& id, int amount, const std::string& more = "") {
    return "{ id = '" + id + "', chapter = true, requires = [{ currency = 'hay', amount = " + std::to_string(amount) +
           " }]" + (more.empty() ? "" : ", " + more) + " },";
}

const std::string opens_barn = "unlocks = { generators = ['barn'] }";

/// Hay peaks at 40 at t = 2000 and ends at 5.
void harvest(Play& play) {
    play.perform({R"({"t":1000,"do":"earn","currency":"hay","amount":25})",
                  R"({"t":2000,"do":"earn","currency":"hay","amount":15})",
                  R"({"t":3000,"do":"spend","currency":"hay","amount":35})"});
}

}  // namespace

TEST_CASE("a player who once met a new goal gets it, with the moment that earned it") {
    Play play(farm(""));
    harvest(play);
    const Seq peak = play.state().seq() - 1;
    const MigrationReport report = play.adopt(farm(hay_goal("stack", 40, opens_barn) + hay_goal("heap", 41)));
    REQUIRE(report.goals_gained.size() == 1);
    CHECK(report.goals_gained[0].seq == peak);
    CHECK(report.goals_gained[0].time == 2000);
    CHECK(report.unlocked.at(0).id == "barn");
    CHECK(report.chapters_after == Ids{"stack"});
    CHECK(play.state().generator("barn").available);
}

TEST_CASE("the best balance ever is found before a reset too") {
    Play play(farm(hay_goal("stack", 30)));
    harvest(play);
    play.perform({R"({"do":"accrue","currency":"hay","amount":37})", R"({"do":"reset","reset":"winter"})"});
    CHECK(play.adopt(farm(hay_goal("stack", 45))).goals_lost.at(0).misses.at(0).best == 42);
}

TEST_CASE("a harder goal is lost, with what it misses, but its unlocks stay") {
    Play play(farm(hay_goal("stack", 30, opens_barn)));
    harvest(play);
    const MigrationReport report = play.adopt(farm(hay_goal("stack", 45, opens_barn)));
    const MissedRequirement miss = report.goals_lost.at(0).misses.at(0);
    CHECK(miss.missing == 40);
    CHECK(miss.best == 40);
    CHECK(report.describe().at(0) ==
          "lost chapter stack: needs hay balance 5 of 45 (40 missing; best ever 40, 5 short)");
    CHECK(play.state().chapters_completed() == 0);
    CHECK(play.state().generator("barn").unlocked);
    CHECK(play.adopt(farm(hay_goal("stack", 30, opens_barn))).chapters_after == Ids{"stack"});
}

TEST_CASE("a keep goal is never taken back, and holds up the goals that follow from it") {
    const std::string next = "{ id = 'next', requires = [{ goal = 'stack' }, { currency = 'hay', amount = 40 }] }";
    Play play(farm(hay_goal("stack", 20)));
    harvest(play);
    must(play.attempt({Verb::reset, "winter"}));
    CHECK(play.adopt(farm(hay_goal("stack", 999, "keep = true") + next, "'stack'")).goals_lost.empty());
    CHECK(play.state().completed("next"));
}

TEST_CASE("chapters follow goals that are split and merged") {
    Play play(farm(hay_goal("all", 40)));
    harvest(play);
    CHECK(play.adopt(farm(hay_goal("half", 20) + hay_goal("rest", 40) + hay_goal("more", 60))).chapters_after ==
          Ids{"half", "rest"});
    const MigrationReport merged = play.adopt(farm(hay_goal("whole", 60)));
    CHECK(merged.chapters_before.size() == 2);
    CHECK(merged.chapters_after.empty());
}

TEST_CASE("prestige is never undone") {
    Play play(farm(hay_goal("stack", 30, opens_barn), "'stack'"));
    harvest(play);
    must(play.attempt({Verb::reset, "winter"}));

    SECTION("by an easier goal") { play.adopt(farm(hay_goal("stack", 20, opens_barn), "'stack'")); }
    SECTION("by a new goal that the reset lists") { play.adopt(farm(hay_goal("other", 20, opens_barn), "'other'")); }
    SECTION("by removing the reset") {
        std::string rules = farm(hay_goal("stack", 30, opens_barn));
        play.adopt(rules.insert(rules.find("reset ="), "# "));
    }
    CHECK(play.state().chapters_completed() == 0);
    CHECK_FALSE(play.state().generator("barn").unlocked);
}

TEST_CASE("only additions to a completed goal's unlocks are applied") {
    Play play(farm(hay_goal("stack", 30, "unlocks = { flags = ['fair'] }")));
    harvest(play);
    play.perform({R"({"do":"flag","flag":"fair","value":false})"});
    play.adopt(farm(""));
    play.adopt(farm(hay_goal("stack", 30, "unlocks = { flags = ['fair', 'prize'] }")));
    CHECK(play.state().flag("prize"));
    CHECK_FALSE(play.state().flag("fair"));
}

TEST_CASE("a flag that is new to a save is shut") {
    Play play("currency = [{ id = 'hay' }]");
    harvest(play);
    play.adopt(farm(hay_goal("stack", 50, "unlocks = { flags = ['fair'] }")));
    CHECK_FALSE(play.state().flag("fair"));
}

TEST_CASE("layout adds nothing, and names and order need no replay") {
    Play play(farm(hay_goal("a", 10) + hay_goal("b", 20)));
    harvest(play);
    play.perform({R"({"do":"accrue","currency":"hay","amount":1})"});
    const Seq before = play.state().seq();
    CHECK_FALSE(play.adopt("\n# a comment\n" + farm(hay_goal("a", 10) + "\n" + hay_goal("b", 20))).changed);
    play.perform({R"({"do":"accrue","currency":"hay","amount":1})"});
    CHECK(play.state().seq() == before);

    const MigrationReport report =
        play.adopt(farm(hay_goal("b", 20, "name = 'Bee'") + hay_goal("c", 10, "was = ['a']")));
    CHECK(report.changed);
    CHECK_FALSE(report.replayed);
    CHECK(report.chapters_after == Ids{"b", "c"});
    CHECK(play.state().chapters().at(0).name == "Bee");
}

TEST_CASE("another game is refused, and so is a lower version unless asked for") {
    Play play("game = { id = 'farm', version = '0.10.0' }");
    CHECK(play.adopt(rules_of("game = { id = 'zoo', version = '1' }")).error().code == ErrorCode::other_game);
    const Rules older = rules_of("game = { id = 'farm', version = '0.9.0' }");
    CHECK(play.adopt(older).error().code == ErrorCode::newer_game);
    CHECK(must(play.adopt(older, {.allow_downgrade = true})).version_after == "0.9.0");
}

TEST_CASE("versions are compared number by number") {
    const Ids rising{"",
                     "0.2",
                     "0.10",
                     "1.0-alpha",
                     "1.0-beta.2",
                     "1.0-beta.10",
                     "1.0",
                     "v1.0.1",
                     "2024-03-09",
                     "2024-11-01",
                     "99999999999999999999999"};
    for (std::size_t i = 0; i < rising.size(); ++i) {
        for (std::size_t j = 0; j < rising.size(); ++j)
            CHECK((detail::compare_versions(rising[i], rising[j]) == (i <=> j)));
    }
    CHECK(std::is_eq(detail::compare_versions("1.2", "1.02.0+build.7")));
}
