#include "projections/text/parse.hpp"
#include "tests/support/command.hpp"
#include "tests/support/testing.hpp"
#include "tools/bench/large_world.hpp"

namespace waymark::test {
namespace {

const std::string adventure = "examples/adventure/rules.toml";

detail::Node json_of(const Words& arguments) { return must(detail::parse_json(run(arguments).out)); }

std::string changed_adventure(const Scratch& scratch, const std::string& from, const std::string& to) {
    std::string text = read_bytes(adventure);
    return scratch.write("changed.toml", text.replace(text.find(from), from.size(), to)).string();
}

TEST_CASE("check passes sound rules, and fails on a warning or a flaw") {
    const Scratch scratch;
    CHECK(run({"check", adventure}).status == 0);
    CHECK(run({"check", (scratch / "absent.toml").string()}).status == 2);
    CHECK(run({"check", scratch.write("plain.toml", "game = { id = 'g', version = '1' }").string()}).status == 0);
    CHECK(run({"check", scratch.write("slip.toml", "game = { id = 'g', version = '1', x = 1 }").string()}).status == 1);

    const Outcome trapped = run({"check", changed_adventure(scratch, "takes = { letter", "takes = { mould"), "--json"});
    const detail::Node report = must(detail::parse_json(trapped.out));
    CHECK(trapped.status == 1);
    CHECK(report["softlocks"].children.at(0)["fatal"]["recipe"].text == "deliver_letter");
}

TEST_CASE("check --strict also fails on what is unreachable, assumed or left open, but not on an intended softlock") {
    const Scratch scratch;
    const auto statuses = [&](const std::string& entries) {
        const auto rules = scratch.write(
            "rules.toml", "game = { id = 'g', version = '1', win = 'win' }\nworld = { start = 'a' }\n" + entries);
        const Word shipped = scratch / "shipped.toml";
        REQUIRE(run({"compile", rules, "-o", shipped}).status == 0);
        return std::pair(run({"check", shipped}).status, run({"check", shipped, "--strict"}).status);
    };
    const std::string rooms = R"(place = [{ id = 'a', area = 'house' }, { id = 'b' }, { id = 'c' }]
        goal = [{ id = 'win', requires = [{ at = 'b' }] }]
        route = [{ from = 'a', to = 'b' }, )";
    CHECK(statuses(rooms + "]") == std::pair(0, 1));
    CHECK(statuses(rooms + "{ from = 'a', to = 'c', one_way = true }]") == std::pair(1, 1));
    CHECK(statuses(rooms + "{ from = 'a', to = 'c', one_way = true, fatal = true }]") == std::pair(0, 0));
    CHECK(statuses(rooms + "{ from = 'a', to = 'c', requires = [{ value = 'v', at_least = 1 }] }]") == std::pair(0, 1));
    CHECK(run({"check", adventure, "--strict", "--max-states", "40"}).status == 1);
}

TEST_CASE("check says first what would mend a game that cannot be won") {
    const Scratch scratch;
    const auto rules = scratch.write("rules.toml", R"(game = { id = 'g', version = '1', win = 'win' }
        world = { start = 'a' }
        item = [{ id = 'boots' }]
        place = [{ id = 'a', region = 'r' }, { id = 'bog', region = 'r', requires = [{ has = 'boots' }], items = { boots = 1 } }]
        goal = [{ id = 'win', requires = [{ at = 'bog' }] }])");
    const std::string text = run({"check", rules}).out;
    CHECK(text.find("given item:boots.") < text.find("item:boots needs place:bog needs item:boots"));
    CHECK(text.find("item:boots needs place:bog") < text.find("chapter"));
    CHECK(json_of({"check", rules, "--json"})["missing"].children.at(0).children.at(0).text == "item:boots");
}

TEST_CASE("a map merges rooms, groups them by area, and can show one goal alone") {
    const Scratch scratch;
    const auto rules = scratch.write("rules.toml", R"(game = { id = 'g', version = '1', win = 'win' }
        world = { start = 'porch' }
        item = [{ id = 'key' }, { id = 'wine' }]
        place = [{ id = 'porch', area = 'Upstairs', items = { key = 1 } }, { id = 'den', area = 'Upstairs', items = { wine = 1 } },
                 { id = 'steps', area = '<Below>' }, { id = 'passage', area = '<Below>' }, { id = 'crypt', area = '<Below>' }]
        route = [{ from = 'porch', to = 'den' }, { from = 'porch', to = 'steps', requires = [{ has = 'key' }] },
                 { from = 'steps', to = 'passage' }, { from = 'passage', to = 'crypt' }]
        goal = [{ id = 'win', requires = [{ at = 'crypt' }] }, { id = 'toast', requires = [{ has = 'wine' }] }])");
    const Word file = scratch / "map.dot";
    REQUIRE(run({"map", rules, "-o", file}).status == 0);
    std::string map = read_bytes(scratch / "map.dot");
    CHECK((mentions(map, "and 2 more") && !mentions(map, "passage") && mentions(map, "wine")));
    CHECK((mentions(map, "label=\"Upstairs\"") && mentions(map, "&#60;Below&#62;")));

    REQUIRE(run({"map", rules, "-o", file, "--goal", "win"}).status == 0);
    map = read_bytes(scratch / "map.dot");
    CHECK((mentions(map, "item:key") && !mentions(map, "wine")));
    CHECK(run({"map", rules, "-o", file, "--goal", "tost"}).status == 2);
}

TEST_CASE("a large map is abridged unless it is asked for in full") {
    const Scratch scratch;
    const auto rules = scratch.write("rules.toml", bench::keys_and_doors_world(20, false));
    const Word file = scratch / "map.dot";
    const detail::Node abridged = json_of({"map", rules, "-o", file, "--json"});
    const detail::Node full = json_of({"map", rules, "-o", file, "--json", "--full"});
    CHECK((abridged["abridged"].is_true() && !full["abridged"].is_true()));
    CHECK(std::stoi(abridged["nodes"].text) * 4 < std::stoi(full["nodes"].text) * 3);
}

TEST_CASE("record accepts the ghost's lines, from a new game or a save") {
    const Scratch scratch;
    const std::string save = (scratch / "save").string();
    const std::string lines = run({"ghost", adventure}).out;
    const Outcome begun = run({"record", save, "--rules", adventure, "-"}, lines.substr(0, lines.find('\n') + 1));
    CHECK((begun.status == 0 && begun.err.empty()));
    CHECK(json_of({"hint", save, "--json"})["status"].text == "starting");
    CHECK(run({"record", save, "-"}, run({"ghost", adventure, "--from", save, "--all-items"}).out).status == 0);
    CHECK(json_of({"hint", save, "--json"})["status"].text == "done");
    CHECK(json_of({"state", save, "--json"})["chapters_completed"].text == "6");
}

TEST_CASE("a goal that the rules lack is a usage error for the ghost") {
    const Outcome outcome = run({"ghost", adventure, "--goal", "chior"});
    CHECK(outcome.status == 2);
    CHECK(mentions(outcome.err, "chior"));
}

TEST_CASE("check lists each assumed thing once, however many of its measures are read") {
    const Scratch scratch;
    const auto rules = scratch.write("rules.toml", R"(game = { id = 'g', version = '1', win = 'win' }
        currency = [{ id = 'gold' }]
        goal = [{ id = 'win', requires = [{ currency = 'gold', amount = 5 }, { value = 'v', at_least = 1 },
                                          { currency = 'gold', amount = 9, measure = 'earned' }] }])");
    CHECK(json_of({"check", rules.string(), "--json"})["assumptions"].children.size() == 2);
}

TEST_CASE("compile bakes the chapters, and writes nothing when an entry was skipped") {
    const Scratch scratch;
    const Word file = scratch / "shipped.toml";
    CHECK(run({"compile", changed_adventure(scratch, "{ has = \"gear\" }", "{ has = \"geer\" }"), "-o", file}).status ==
          1);
    CHECK(!std::filesystem::exists(file));
    CHECK(json_of({"compile", adventure, "-o", file, "--json"})["chapters"].children.size() == 6);
    CHECK(run({"ways", file}).out == run({"ways", adventure}).out);
}

TEST_CASE("compile does not write over the rules that it reads") {
    const Scratch scratch;
    const auto rules = scratch.write("rules.toml", read_bytes(adventure));
    CHECK(run({"compile", rules, "-o", scratch / "./rules.toml"}).status == 2);
    CHECK(read_bytes(rules) == read_bytes(adventure));
}

TEST_CASE("a map marks chapters, alternatives and cycles, and keeps names as text") {
    const Scratch scratch;
    const auto map_of = [&](const std::string& rules, const std::string& name) {
        REQUIRE(run({"map", rules, "-o", (scratch / name).string()}).status == 0);
        return read_bytes(scratch / name);
    };
    CHECK(mentions(map_of(adventure, "map.dot"), "Chapter 3: light"));
    if (!on_windows) CHECK(mentions(map_of(adventure, "it's a $map.svg"), "</svg>"));
    CHECK(mentions(map_of(adventure, "map.mmd"), "-.->"));
    const std::string locked =
        changed_adventure(scratch, "items = { rope = 1,", "requires = [{ has = 'rope' }], items = { rope = 1,");
    CHECK(mentions(map_of(locked, "map.mmd"), ":::cycle"));
    const std::string odd = changed_adventure(scratch, "\"Rob the magpies\"", R"('<i>"Rob" & run\')");
    for (const char* name : {"map.dot", "map.mmd"}) CHECK(!mentions(map_of(odd, name), "<i>"));
    CHECK(run({"map", adventure, "-o", (scratch / "map.png").string()}).status == 2);
}

}  // namespace
}  // namespace waymark::test
