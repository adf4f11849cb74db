#include <algorithm>

#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

const std::string club = R"(
currency = [{ id = "trust" }, { id = "coins", start = 2 }]
generator = [{ id = "kiosk", starts_unlocked = false, starts_available = false }]
flag = [{ id = "gate" }, { id = "act_two" }]
knowledge = [{ id = "rival_story" }]
reset = [{ id = "new_season", currencies = ["coins"], generators = ["kiosk"], goals = ["kiosk", "league"] }]

[[goal]]
id = "final"
chapter = true
requires = [{ goal = "league" }, { value = "level", at_least = 3 }]
unlocks = { knowledge = ["rival_story"] }

[[goal]]
id = "league"
chapter = true
requires = [{ currency = "trust", amount = 80, measure = "earned" }, { value = "level", at_least = 2 }]
unlocks = { flags = ["act_two", "gate"] }

[[goal]]
id = "gate"
requires = [{ currency = "trust", amount = 50 }]
unlocks = { flags = ["gate"] }

[[goal]]
id = "kiosk"
requires = [{ currency = "trust", amount = 10 }, { currency = "coins", amount = 20 }]
unlocks = { generators = ["kiosk"] }
)";

void earn(Play& play, const std::string& currency, Amount amount) {
    must(play.attempt({Verb::earn, currency, amount}));
}
void spend(Play& play, const std::string& currency, Amount amount) {
    must(play.attempt({Verb::spend, currency, amount}));
}
void set_level(Play& play, const std::string& json) {
    must(play.attempt({.verb = Verb::set, .id = "level", .json = json}));
}

}  // namespace

TEST_CASE("a threshold is shut below it, open at it, and stays open after spending") {
    Play play(club);
    CHECK_FALSE(play.state().flag("gate"));
    earn(play, "trust", 49);
    CHECK_FALSE(play.state().flag("gate"));
    earn(play, "trust", 1);
    CHECK(play.state().flag("gate"));
    spend(play, "trust", 50);
    CHECK(play.state().flag("gate"));
    CHECK(play.state().completed("gate"));
}

TEST_CASE("a goal on several currencies needs all of them at the same moment") {
    Play play(club);
    earn(play, "trust", 10);
    spend(play, "trust", 5);
    earn(play, "coins", 18);
    CHECK(play.attempt({Verb::buy, "kiosk"}).error().code == ErrorCode::locked);

    const GoalProgress progress = play.state().unlocked_by(Kind::generator, "kiosk").at(0);
    CHECK(progress.requirements.at(0).to_string() == "trust balance 5 of 10");
    CHECK_FALSE(progress.requirements.at(0).met);
    CHECK(progress.requirements.at(1).met);
    CHECK(progress.fraction == 0.75);

    earn(play, "trust", 5);
    CHECK(play.state().generator("kiosk") == Generator{0, 0, true, true});
    CHECK(play.attempt({Verb::buy, "kiosk"}));
}

TEST_CASE("a value that was never set does not meet a threshold of zero, and says so") {
    Play play("goal = [{ id = 'even', requires = [{ value = 'level', at_least = 0 }] }]");
    CHECK(must(play.state().progress("even")).requirements.at(0).to_string() == "level value unset, of 0");
    set_level(play, "0");
    CHECK(play.state().completed("even"));
}

TEST_CASE("among hundreds of alike currencies, each completes its own goal at its own threshold") {
    constexpr int count = 300;
    const auto id = [](int i) { return "c" + std::to_string(i) + "x"; };
    std::string rules;
    for (int i = 0; i < count; ++i) {
        rules += "[[currency]]\nid = '" + id(i) + "'\n[[goal]]\nid = '" + id(i) + "'\nrequires = [{ currency = '" +
                 id(i) + "', amount = '1e" + std::to_string(i - 150) + "', measure = '" +
                 (i % 2 == 0 ? "balance" : "earned") + "' }]\n";
    }
    Play play(rules);
    for (int i = 0; i < count; ++i) {
        earn(play, id(i), Amount(99).scaled(i - 152));
        REQUIRE(std::ranges::count(play.folded().goals, 1) == i);
        earn(play, id(i), Amount(1).scaled(i - 152));
        REQUIRE(play.folded().goals.at(i) == 1);
    }
}

TEST_CASE("milestones chain within one action, whatever their order in the file") {
    Play play(club);
    earn(play, "trust", 80);
    set_level(play, R"("3")");
    CHECK_FALSE(play.state().completed("league"));
    set_level(play, "3");
    CHECK(play.state().flag("act_two"));
    CHECK(play.state().knows("rival_story"));
    CHECK(play.state().chapters().at(0).id == "league");
    CHECK(play.state().chapters_completed() == 2);
}

TEST_CASE("a reset reopens its goals and locks what no completed goal still unlocks") {
    Play play(club);
    earn(play, "trust", 80);
    earn(play, "coins", 30);
    set_level(play, "3");
    must(play.attempt({Verb::buy, "kiosk"}));
    set_level(play, "1");
    must(play.attempt({Verb::reset, "new_season"}));

    CHECK(play.state().currency("coins") == Currency{2, 30, 0});
    CHECK(play.state().generator("kiosk") == Generator{0, 1, false, false});
    CHECK_FALSE(play.state().flag("act_two"));
    CHECK(play.state().flag("gate"));
    CHECK(play.state().completed("final"));
    earn(play, "coins", 18);
    CHECK(play.state().generator("kiosk").unlocked);
}

TEST_CASE("goals that hold in a new game complete at once, in file order") {
    const Play play(R"(
currency = [{ id = "c", start = 3 }]
goal = [{ id = "b", requires = [{ currency = "c", amount = 3 }] }, { id = "a", requires = [{ currency = "c", amount = 1 }] }]
)");
    const auto events = play.history().batch.events;
    CHECK(play.folded().names[Kind::goal][events.back().subject] == "a");
    CHECK(play.state().completed("b"));
}

TEST_CASE("a broken goal is skipped with a warning, and the others work") {
    const Rules rules =
        Rules::parse("game = { id = 'test' }\n" + club + "[[goal]]\nid = 'bad'\nrequires = [{ flag = 'nope' }]\n");
    REQUIRE(rules.warnings().size() == 1);
    Play play(rules);
    earn(play, "trust", 50);
    CHECK(play.state().flag("gate"));
}
