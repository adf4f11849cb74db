#include <sstream>

#include "projections/rules/write.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

/// The action is refused with that code, and leaves the state and the history as they were.
void check_refused(Play& play, const Action& action, ErrorCode code) {
    const std::string before = play.state().to_json();
    const std::size_t events = play.history().batch.events.size();
    const Status status = play.attempt(action);
    REQUIRE_FALSE(status.ok());
    CHECK(status.error().code == code);
    CHECK(play.state().to_json() == before);
    CHECK(play.history().batch.events.size() == events);
}

}  // namespace

TEST_CASE("a count since a reset is its own, and a reset does not come after itself") {
    Play play(R"(currency = [{ id = 'gold' }]
        reset = [{ id = 'replant' }, { id = 'ascend', includes = ['replant'] }]
        goal = [{ id = 'five', requires = { currency = 'gold', measure = 'earned', since = 'replant', exactly = 5 } },
                { id = 'again', requires = { resets = 'replant', since = 'ascend', at_least = 1 } },
                { id = 'never', requires = { resets = 'ascend', since = 'ascend', at_least = 1 } }])");
    play.perform({R"({"do":"earn","currency":"gold","amount":1e300})", R"({"do":"reset","reset":"ascend"})",
                  R"({"do":"accrue","currency":"gold","amount":2})",
                  R"({"do":"accrue","currency":"gold","amount":3})"});
    CHECK(play.state().completed("five"));
    CHECK_FALSE(play.state().completed("again"));
    play.perform({R"({"do":"reset","reset":"replant"})"});
    CHECK(play.state().completed("again"));
    CHECK_FALSE(play.state().completed("never"));
}

TEST_CASE("buying and selling earns nothing") {
    Play play("currency = [{ id = 'gold', start = 10 }]\ngenerator = [{ id = 'press' }]");
    play.perform({R"({"do":"buy","generator":"press","cost":{"gold":8}})",
                  R"({"do":"sell","generator":"press","refund":{"gold":9}})"});
    CHECK(play.state().currency("gold") == Currency{11, 0, 0});
    CHECK(play.state().generator("press").purchased_count == 1);
    check_refused(play, {.verb = Verb::sell, .id = "press"}, ErrorCode::insufficient);
}

TEST_CASE("a path changes one part of a value") {
    Play play("");
    const auto set = [](const char* path, const char* json) {
        return Action{.verb = Verb::set, .id = "v", .json = json, .path = path};
    };
    check_refused(play, set("/a", "1"), ErrorCode::not_found);
    for (const Action& action : {set("", R"({"a":[1,2,3],"b/c":{}})"), set("/a/0", "null"), set("/a/-", "1.10"),
                                 set("/b~1c/d", "true"), set("/gone", "null")})
        must(play.attempt(action));
    Play whole("");
    must(whole.attempt(set("", R"({"b/c":{"d":true},"a":[2,3,1.10]})")));
    CHECK(play.state().digest() == whole.state().digest());
    check_refused(play, set("/x/y", "1"), ErrorCode::not_found);
    check_refused(play, set("a", "1"), ErrorCode::invalid_input);
}

TEST_CASE("a counted use is all or nothing, and its requirements must hold each time") {
    Play play(R"(currency = [{ id = 'ore', start = 10 }, { id = 'bar' }]
        recipe = [{ id = 'smelt', takes = { ore = 2 }, gives = { bar = 1 }, requires = { currency = 'bar', below = 4 } }]
        goal = [{ id = 'one', requires = { currency = 'bar', exactly = 1 } }])");
    check_refused(play, {.verb = Verb::use, .id = "smelt", .count = 5}, ErrorCode::locked);
    must(play.attempt({.verb = Verb::use, .id = "smelt", .count = 4}));
    CHECK(play.state().balance("ore") == 2);
    CHECK_FALSE(play.state().completed("one"));
}

TEST_CASE("a group that cannot be done whole changes nothing") {
    Play play("currency = [{ id = 'gold' }]\nstat = [{ id = 'kills_*' }]");
    const Action earn{Verb::earn, "gold", 1};
    play.perform({R"({"do":"accrue","currency":"gold","amount":1})"});
    const auto group = [](std::vector<Action> actions) {
        return Action{.verb = Verb::group, .time = 5, .actions = std::move(actions)};
    };
    check_refused(play, group({earn, {Verb::note, "kills_new", 1}, {Verb::spend, "gold", 3}}), ErrorCode::insufficient);
    check_refused(play, group({earn, group({earn})}), ErrorCode::invalid_input);
    check_refused(play, group({earn, {Verb::checkpoint, "c"}}), ErrorCode::invalid_input);
    check_refused(play, group(std::vector(100'001, earn)), ErrorCode::too_large);
}

TEST_CASE("a reset starts the world anew, and locks only what nothing else provides") {
    Play play(R"(flag = [{ id = 'paid' }, { id = 'lent' }, { id = 'trial_*' }, { id = 'go' }]
        item = [{ id = 'key' }]
        world = { start = 'a' }
        place = [{ id = 'a', region = 'r', items = { key = 1 } }, { id = 'b', region = 'r' }]
        recipe = [{ id = 'pay', once = true, unlocks = { flags = ['paid'] } }]
        goal = [{ id = 'g', requires = { flag = 'go' }, unlocks = { flags = ['paid', 'lent'] } }]
        reset = [{ id = 'run', goals = ['g'], flags = ['go', 'trial_*'], values = ['run/*'], world = true }])");
    play.perform({R"({"do":"use","recipe":"pay"})"});
    const std::string digest = play.state().digest();
    play.perform({R"({"do":"flag","flag":"go"})", R"({"do":"flag","flag":"trial_1"})", R"({"do":"take","item":"key"})",
                  R"({"do":"go","place":"b"})", R"({"do":"set","key":"run/depth","value":3})",
                  R"({"do":"reset","reset":"run"})"});
    CHECK(play.state().flag("paid"));
    CHECK(play.state().digest() == digest);
}

TEST_CASE("progress has a fraction on a log scale") {
    Play play(
        "currency = [{ id = 'gold' }]\ngoal = [{ id = 'g', requires = { currency = 'gold', amount = '1e308' } }]");
    must(play.attempt({Verb::earn, "gold", 1e300}));
    const GoalProgress progress = must(play.state().progress("g"));
    CHECK(progress.fraction < 0.001);
    CHECK(static_cast<int>(progress.log_fraction * 100) == 97);
}

namespace {

/// All the code of one kind in the manual's recipes.
std::string recipe_blocks(const std::string& fence) {
    const std::string manual = read_bytes("docs/recipes.md");
    std::string all;
    for (std::size_t at = manual.find(fence); at != std::string::npos; at = manual.find(fence, at)) {
        at += fence.size();
        all += manual.substr(at, manual.find("```", at) - at);
    }
    return all;
}

}  // namespace

TEST_CASE("the manual's daily quest pays once a date, through quick-loads and a wrong clock") {
    Play play(Rules::parse(recipe_blocks("```toml\n")));
    const auto play_on = [&](const std::string& date, int kills) {
        const Action new_day{.verb = Verb::group, .actions = {{Verb::flag, "day_" + date}, {Verb::reset, "new_day"}}};
        if (!play.state().flag("day_" + date)) must(play.attempt(new_day));
        must(play.attempt({Verb::note, "daily_kills", kills}));
        return play.state().balance("tokens");
    };
    must(play.attempt({Verb::checkpoint, "start"}));
    CHECK(play_on("2026-03-14", 150) == 1);
    must(play.attempt({Verb::checkpoint, "done"}));
    must(play.attempt({Verb::rewind, "start"}));
    CHECK(play_on("2026-03-14", 150) == 1);
    CHECK(play_on("2026-03-15", 0) == 1);
    must(play.attempt({Verb::rewind, "done"}));
    CHECK(play_on("2026-03-15", 149) == 1);
    CHECK(play_on("2026-03-15", 1) == 2);
    CHECK(play_on("2036-03-15", 150) == 3);
    CHECK(play_on("2026-03-15", 150) == 3);
    CHECK(play_on("2026-03-16", 150) == 4);
}

TEST_CASE("the manual's recipes do what they say") {
    Play play(Rules::parse(recipe_blocks("```toml\n")));
    std::istringstream lines(recipe_blocks("```json\n"));
    for (std::string line; std::getline(lines, line);) must(play.attempt(line));
    const GameState state = play.state();
    for (const char* goal : {"hunter", "frugal_ascent", "daily_hunt"}) CHECK(state.completed(goal));
    CHECK(state.balance("gems") == 19);
    CHECK(state.balance("tokens") == 1);
    CHECK(state.balance("gold") == 90);
    CHECK(state.stat("best_run") == Amount(3e6));
    CHECK(state.data(Kind::goal, "hunter") == R"({"steam":"ACH_HUNTER","hidden":true})");
}

TEST_CASE("a reset's currencies, generators and goals take prefixes") {
    const std::string entries = R"(
currency = [{ id = "ore_iron" }, { id = "ore_tin" }, { id = "gems" }]
generator = [{ id = "mine" }, { id = "mill" }]
goal = [{ id = "run_rich", requires = [{ currency = "ore_tin", amount = 5 }] }, { id = "ever", requires = [{ goal = "run_rich" }] }]
)";
    const Rules prefixed = rules_of(
        entries + R"(reset = [{ id = "r", currencies = ["ore_*", "ore_tin"], generators = "*", goals = ["run_*"] }])");
    const Rules listed = rules_of(
        entries +
        R"(reset = [{ id = "r", currencies = ["ore_iron", "ore_tin"], generators = ["mill", "mine"], goals = ["run_rich"] }])");
    CHECK(detail::rules_to_json(detail::inside(prefixed).rules) == detail::rules_to_json(detail::inside(listed).rules));

    const Rules unmatched =
        Rules::parse("game.id = 'a'" + entries + R"(reset = [{ id = "r", currencies = ["oer_*"] }])");
    REQUIRE(unmatched.warnings().size() == 1);
    CHECK_THAT(unmatched.warnings()[0].message, Catch::Contains(R"(no currency matches "oer_*")"));
}

TEST_CASE("a goal's description, icon and hidden mark come back with its progress, and need no new format") {
    Play play(R"(
flag = [{ id = "found" }]
goal = [{ id = "secret", requires = [{ flag = "found" }], description = "Find it", icon = "star.png", hidden = true }]
)");
    const GoalProgress goal = must(play.state().progress("secret"));
    CHECK(std::tie(goal.description, goal.icon, goal.hidden) == std::tuple("Find it", "star.png", true));
    CHECK(play.folded().format == 1);
}
