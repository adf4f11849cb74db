#include "projections/journey/adoption.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;
using Items = std::map<std::string, std::int64_t>;

namespace {

/// A house whose hall is the start. Each argument is what lies in a room, or "-" to remove the attic.
std::string house(const std::string& hall, const std::string& attic, const std::string& carrying = "") {
    const auto room = [](const std::string& id, const std::string& items) {
        return items == "-" ? "" : "{ id = '" + id + "', region = 'in', storage = true, items = { " + items + " } },";
    };
    return "world = { start = 'hall', carrying = { " + carrying +
           " } }\nitem = [{ id = 'key' }, { id = 'cup' }]\nplace = [" + room("hall", hall) + room("attic", attic) + "]";
}

}  // namespace

TEST_CASE("an item that the rules moved moves, as far as the player has not taken it") {
    Play play(house("key = 3", ""));
    const std::int64_t taken = GENERATE(0, 1, 3);
    if (taken > 0) must(play.attempt({.verb = Verb::take, .id = "key", .count = taken}));
    play.adopt(house("", "key = 3"));
    CHECK(play.state().lying("hall").empty());
    CHECK(play.state().lying("attic") == (taken == 3 ? Items{} : Items{{"key", 3 - taken}}));
    play.adopt(house("key = 3", ""));
    CHECK(play.state().lying("hall") == (taken == 3 ? Items{} : Items{{"key", 3 - taken}}));
}

TEST_CASE("an item that the player took and put back stays where they put it") {
    Play play(house("key = 1", ""));
    play.perform({R"({"do":"take","item":"key"})", R"({"do":"drop","item":"key"})"});
    play.adopt(house("", "key = 1"));
    CHECK(play.state().lying("hall") == Items{{"key", 1}});
    CHECK(play.state().lying("attic").empty());
}

TEST_CASE("a newly placed item enters once, and a changed count leaves the save alone") {
    Play play(house("key = 1", ""));
    play.adopt(house("key = 5, cup = 1", "key = 1"));
    CHECK(play.state().lying("hall") == Items{{"cup", 1}, {"key", 1}});
    CHECK(play.state().lying("attic") == Items{{"key", 1}});
    must(play.attempt({Verb::take, "cup"}));
    play.adopt(house("key = 5", "key = 1"));
    play.adopt(house("key = 5, cup = 1", "key = 1"));
    CHECK_FALSE(play.state().lying("hall").contains("cup"));
}

TEST_CASE("an item moved into the starting inventory reaches a player who had not found it") {
    Play play(house("", "key = 1"));
    play.adopt(house("", "", "key = 1"));
    CHECK(play.state().carried("key") == 1);
    play.adopt(house("key = 1", ""));
    CHECK(play.state().lying("hall").empty());
}

TEST_CASE("a removed place sends the player and their items to the start, and keeps its own") {
    Play play(house("", "cup = 1", "key = 1"));
    play.perform({R"({"do":"go","place":"attic"})", R"({"do":"drop","item":"key"})"});
    play.adopt(house("", "-", "key = 1"));
    CHECK(play.state().place() == "hall");
    CHECK(play.state().lying("hall") == Items{{"key", 1}});
    play.adopt(house("", "cup = 1", "key = 1"));
    CHECK(play.state().lying("attic") == Items{{"cup", 1}});
    CHECK(play.state().visited("attic"));
}

TEST_CASE("a world added to a game starts like a new one") {
    Play play("item = [{ id = 'key' }]");
    play.adopt(house("cup = 2", "", "key = 1"));
    CHECK(play.state().digest() == Play(house("cup = 2", "", "key = 1")).state().digest());
}

TEST_CASE("items that can no longer be installed together go back to the player") {
    const auto gear = [](const std::string& ordinal) {
        return "world = { start = 'p', carrying = { a = 1, b = 1 } }\nplace = [{ id = 'p' }]\n"
               "item = [{ id = 'a', installable = true, slot = 'head' }, { id = 'b', installable = true, slot = '" +
               ordinal + "' }]";
    };
    Play play(gear("hand"));
    play.perform({R"({"do":"install","item":"a"})", R"({"do":"install","item":"b"})"});
    play.adopt(gear("head"));
    CHECK(play.state().installed("a"));
    CHECK(play.state().carried("b") == 1);
}

TEST_CASE("a migration that is asked to warns of a save that can no longer be won") {
    const auto game = [](const std::string& needed) {
        return rules_of("game = { id = 'test', version = '1', win = 'out' }\n" + house("key = 1, cup = 1", "") +
                        "\nrecipe = [{ id = 'smash', takes = { cup = 1 } }]\n"
                        "goal = [{ id = 'out', requires = [{ at = 'attic' }, { has = '" +
                        needed + "' }] }]");
    };
    Play play(game("key"));
    const bool smashed = GENERATE(false, true);
    if (smashed) play.perform({R"({"do":"take","item":"cup"})", R"({"do":"use","recipe":"smash"})"});
    const MigrationReport report = must(play.adopt(game("cup"), {.can_win = detail::can_win}));
    CHECK(report.stranded == smashed);
    CHECK(report.warnings.size() == (smashed ? 1U : 0U));
}
