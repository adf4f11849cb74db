#include <algorithm>

#include "projections/journey/adoption.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

MigrationReport adopt_with_mistakes(Play& play, const std::string& toml) {
    const Rules rules = Rules::parse("game = { id = 'test', version = '1' }\n" + toml);
    REQUIRE_FALSE(rules.warnings().empty());
    return must(play.adopt(rules));
}

}  // namespace

TEST_CASE("a thing keeps its history through any chain of renames") {
    Play play("currency = [{ id = 'a' }]");
    must(play.attempt({Verb::earn, "a", 7}));
    play.adopt("currency = [{ id = 'b', was = ['a'] }]");
    must(play.attempt({Verb::earn, "b", 3}));
    CHECK(play.attempt({Verb::earn, "a", 1}).error().code == ErrorCode::unknown_id);
    play.adopt("currency = [{ id = 'a', was = ['a', 'b'] }]");
    must(play.attempt({Verb::spend, "a", 9}));
    play.adopt(
        "currency = [{ id = 'c', was = ['a', 'b'] }]\ngoal = [{ id = 'g', requires = [{ currency = 'c', amount = 10 }] "
        "}]");
    CHECK(play.state().currency("c") == Currency{1, 10, 9});
    CHECK(play.state().completed("g"));
}

TEST_CASE("an old id can be used afresh once it has been renamed") {
    Play play("currency = [{ id = 'a', start = 1 }]");
    play.adopt("currency = [{ id = 'b', was = ['a'] }]");
    play.adopt("currency = [{ id = 'b' }, { id = 'a', start = 2 }]");
    CHECK(play.state().balance("b") == 1);
    CHECK(play.state().balance("a") == 2);
}

TEST_CASE("a rename that would merge two things, or names a defined id, is an error") {
    Play play("currency = [{ id = 'a' }, { id = 'b' }]");
    const auto [rules, cause] = GENERATE(table<std::string, std::string>({
        {"currency = [{ id = 'b', was = ['a'] }]", "merge"},
        {"currency = [{ id = 'c', was = ['a', 'b'] }]", "merge"},
        {"currency = [{ id = 'a' }, { id = 'c', was = ['a'] }]", "was"},
    }));
    const Error error = play.adopt(Rules::parse("game = { id = 'test', version = '1' }\n" + rules)).error();
    CHECK(error.code == ErrorCode::rename_conflict);
    CHECK(mentions(error.message, cause));
}

TEST_CASE("renaming a family renames its members, once") {
    Play play("flag = [{ id = 'chest_*' }]");
    must(play.attempt({Verb::flag, "chest_7"}));
    const std::string renamed = "flag = [{ id = 'chest_old_*', was = ['chest_*'] }]";
    play.adopt(renamed);
    CHECK_FALSE(play.adopt(renamed).changed);
    CHECK(play.state().ids(Kind::flag) == std::vector<std::string>{"chest_old_7"});
    CHECK(play.state().flag("chest_old_7"));
}

TEST_CASE("a member is renamed with its narrowest family only") {
    Play play("flag = [{ id = 'box_*' }, { id = 'box_big_*' }]");
    must(play.attempt({Verb::flag, "box_1"}));
    must(play.attempt({Verb::flag, "box_big_1"}));
    const auto [narrow, member] = GENERATE(table<std::string, std::string>(
        {{"id = 'box_big_*'", "box_big_1"}, {"id = 'tub_*', was = ['box_big_*']", "tub_1"}}));
    play.adopt("flag = [{ id = 'crate_*', was = ['box_*'] }, { " + narrow + " }]");
    CHECK(play.state().flag("crate_1"));
    CHECK(play.state().flag(member));
    CHECK_FALSE(play.state().flag("crate_big_1"));
}

TEST_CASE("a downgrade undoes the renames of the later version") {
    const Rules first = rules_of("game = { id = 'g', version = '1' }\ncurrency = [{ id = 'a' }]");
    const Rules second = rules_of("game = { id = 'g', version = '2' }\ncurrency = [{ id = 'b', was = ['a'] }]");
    Play play(second);
    must(play.attempt({Verb::earn, "b", 4}));
    must(play.adopt(first, {.allow_downgrade = true}));
    must(play.attempt({Verb::earn, "a", 1}));
    must(play.adopt(second));
    CHECK(play.state().balance("b") == 5);
}

TEST_CASE("new content enters once, and changed starting values leave a save alone") {
    Play play("currency = [{ id = 'a', start = 1 }]\ngenerator = [{ id = 'g', starts_unlocked = false }]");
    play.adopt(
        "currency = [{ id = 'a', start = 9 }, { id = 'b', start = 5 }]\ngenerator = [{ id = 'g' }, { id = 'h' }]");
    play.adopt("currency = [{ id = 'a' }, { id = 'b', start = 50 }]\ngenerator = [{ id = 'g' }, { id = 'h' }]");
    CHECK(play.state().balance("a") == 1);
    CHECK(play.state().currency("b") == Currency{5, 0, 0});
    CHECK_FALSE(play.state().generator("g").unlocked);
    CHECK(play.state().generator("h").unlocked);
}

TEST_CASE("a removed mod lies dormant and comes back intact") {
    const std::string modded = R"(
currency = [{ id = "mana", start = 3 }]
generator = [{ id = "well" }]
flag = [{ id = "rune_*" }]
goal = [{ id = "adept", chapter = true, requires = [{ currency = "mana", amount = 10 }] }]
)";
    Play play(modded);
    play.perform({R"({"do":"earn","currency":"mana","amount":7})",
                  R"({"do":"buy","generator":"well","cost":{"mana":4}})", R"({"do":"flag","flag":"rune_ice"})"});
    const std::string digest = play.state().digest();

    CHECK(play.adopt("").goals_lost.empty());
    CHECK(mentions(play.state().to_json(), R"("currencies":{},"generators":{},"flags":[],"knowledge":[],"goals":[])"));
    CHECK(mentions(play.state().to_json(), R"("dormant":{"currencies":{"mana":{"balance":"6")"));
    CHECK(play.attempt({Verb::earn, "mana", 1}).error().code == ErrorCode::unknown_id);

    CHECK(play.adopt(modded).goals_gained.empty());
    CHECK(play.state().digest() == digest);
}

TEST_CASE("an entry with a mistake keeps the definition that the save has") {
    const std::string goal = "goal = [{ id = 'g', requires = [{ currency = 'a', amount = 10 }] }]";
    Play play("currency = [{ id = 'a' }]\n" + goal);
    const std::string mistaken = GENERATE_COPY(
        "currency = [{ id = 'a', start = 'x' }]\n" + goal, "currency = [{ idd = 'a' }]\n" + goal,
        std::string(
            "currency = [{ id = 'a' }]\ngoal = [{ id = 'g', requires = [{ currency = 'a', amount = 'ten' }] }]"),
        std::string("currency = [{ id = 'a' }]\ngoals = [{ id = 'g' }]"));
    INFO(mistaken);
    CHECK_FALSE(adopt_with_mistakes(play, mistaken).changed);
    must(play.attempt({Verb::earn, "a", 10}));
    CHECK(play.state().completed("g"));
}

TEST_CASE("a kept definition follows the renames around it") {
    Play play("currency = [{ id = 'a' }]\ngoal = [{ id = 'g', requires = [{ currency = 'a', amount = 10 }] }]");
    adopt_with_mistakes(play,
                        "currency = [{ id = 'b', was = ['a'] }]\ngoal = [{ id = 'h', was = ['g'], requires = [] }]");
    must(play.attempt({Verb::earn, "b", 10}));
    CHECK(play.state().completed("h"));
}

TEST_CASE("a kept definition keeps what it needs, so the game can still be searched and won") {
    const std::vector<std::string> lines{
        "game = { id = 'test', version = '1', win = 'out' }",
        "world = { start = 'hall' }",
        "currency = [{ id = 'coin' }]",
        "flag = [{ id = 'seal_*' }]",
        "knowledge = [{ id = 'smelting' }]",
        "item = [{ id = 'ore' }]",
        "place = [{ id = 'hall' }, { id = 'mine', items = { ore = 1 } }]",
        "route = [{ from = 'hall', to = 'mine' }]",
        "recipe = [{ id = 'smelt', at = ['mine'], takes = { ore = 1 }, gives = { coin = 1 }, skill = 'smelting' }]",
        "goal = [{ id = 'out', requires = [{ currency = 'coin', amount = 1 }], unlocks = { flags = ['seal_1'] } }]",
    };
    const auto without = [&](const std::vector<std::string>& keys) {
        std::string toml;
        for (const std::string& line : lines) {
            if (std::ranges::count(keys, line.substr(0, line.find(' '))) == 0) toml += line + "\n";
        }
        return Rules::parse(toml);
    };
    const auto dropped = GENERATE(values<std::vector<std::string>>(
        {{"currency"}, {"flag"}, {"knowledge"}, {"item"}, {"place"}, {"goal"}, {"place", "item", "goal", "flag"}}));
    INFO(dropped.front());
    Play play(without({}));
    const MigrationReport report = must(play.adopt(without(dropped)));
    CHECK_FALSE(report.changed);
    CHECK(mentions(report.warnings.back().message, "a skipped entry still needs it"));
    CHECK(detail::can_win(play.folded()) == true);
    play.perform(
        {R"({"do":"go","place":"mine"})", R"({"do":"take","item":"ore"})", R"({"do":"use","recipe":"smelt"})"});
    CHECK(play.state().flag("seal_1"));
}

TEST_CASE("a forgotten route or reset does not stop a removal") {
    const std::string leftovers =
        "world = { start = 'hall' }\nroute = [{ from = 'hall', to = 'mine', requires = [{ flag = 'lit' }] }]\n"
        "reset = [{ id = 'r', generators = ['drill'], goals = ['g'] }]\n";
    const std::string whole = leftovers +
                              "place = [{ id = 'hall' }, { id = 'mine' }]\ngenerator = [{ id = 'drill' }]\n"
                              "flag = [{ id = 'lit' }]\ngoal = [{ id = 'g', requires = [{ at = 'mine' }] }]";
    Play play(whole);
    play.perform(
        {R"({"do":"flag","flag":"lit"})", R"({"do":"go","place":"mine"})", R"({"do":"buy","generator":"drill"})"});
    CHECK(adopt_with_mistakes(play, leftovers + "place = [{ id = 'hall' }]").warnings.size() == 2);
    CHECK(play.state().place() == "hall");
    CHECK(play.folded().rules->routes.empty());
    CHECK_FALSE(adopt_with_mistakes(play, leftovers + "place = [{ id = 'hall' }]").changed);
    must(play.attempt({Verb::reset, "r"}));
    play.adopt(whole);
    CHECK(play.state().generator("drill").owned == 1);
}

TEST_CASE("a section that TOML puts under the header above it is no removal") {
    const std::string goal = "[[goal]]\nid = 'g'\nrequires = [{ currency = 'a', amount = 10 }]\n";
    const std::string currency = "currency = [{ id = 'a' }]\n";
    Play play(currency + goal);
    const std::string game = "[game]\nid = 'test'\nversion = '1'\n";
    const std::string mistaken =
        GENERATE_COPY(game + currency + goal, game + goal + currency, game + "[world]\n" + currency + goal,
                      game + goal + "[goal.unlocks]\n" + currency);
    INFO(mistaken);
    const MigrationReport report = must(play.adopt(Rules::parse(mistaken)));
    CHECK_FALSE(report.changed);
    CHECK(std::ranges::count_if(report.warnings, [](const Warning& warning) {
              return mentions(warning.message, "above the first [header]");
          }) == 1);
    must(play.attempt({Verb::earn, "a", 10}));
    CHECK(play.state().completed("g"));
}

TEST_CASE("a mistake in the version keeps the save's, and leaving it out says so") {
    Play play("");
    const std::string version = GENERATE("verison = '2'", "version = [2, 0]", "version = ''");
    const MigrationReport report = must(play.adopt(Rules::parse("game = { id = 'test', " + version + " }")));
    CHECK(report.warnings.size() == 1);
    CHECK(report.version_after == "1");
    CHECK(mentions(play.adopt(rules_of("game = { id = 'test' }")).error().message, "no game.version"));
}

TEST_CASE("a reset works although a goal that it lists has a mistake") {
    const auto game = [](const std::string& amount) {
        return "game = { id = 'test', version = '1' }\ncurrency = [{ id = 'a' }]\n"
               "reset = [{ id = 'r', currencies = ['a'], goals = ['g'] }]\n"
               "goal = [{ id = 'g', requires = [{ currency = 'a', amount = " +
               amount + " }] }]";
    };
    const Rules broken = Rules::parse(game("'five'"));
    REQUIRE(broken.warnings().size() == 1);
    const bool save_has_the_goal = GENERATE(false, true);
    Play play(save_has_the_goal ? rules_of(game("5")) : broken);
    CHECK_FALSE(must(play.adopt(broken)).changed);
    must(play.attempt({Verb::earn, "a", 5}));
    CHECK(play.state().completed("g") == save_has_the_goal);
    must(play.attempt({Verb::reset, "r"}));
    CHECK_FALSE(play.state().completed("g"));
    CHECK(play.adopt(game("5")).goals_gained.empty());
}
