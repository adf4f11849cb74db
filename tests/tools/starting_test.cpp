#include <waymark/rules.hpp>

#include "tests/support/command.hpp"
#include "tests/support/testing.hpp"

using namespace waymark;
using namespace waymark::test;

TEST_CASE("init writes rules that load without a warning") {
    const Scratch scratch;
    const auto [given, written] = GENERATE(table<std::string, std::string>(
        {{"", "rules.toml"}, {"data/mine.toml", "data/mine.toml"}, {"mine.json", "mine.json"}}));
    REQUIRE(run({"init", scratch / given}).status == 0);
    const Rules rules = Rules::load(scratch / written);
    must(rules.status());
    CHECK(rules.warnings().empty());
}

TEST_CASE("init - prints the rules") {
    const Scratch scratch;
    REQUIRE(run({"init", scratch.path()}).status == 0);
    CHECK(run({"init", "-"}).out == read_bytes(scratch / "rules.toml"));
}

TEST_CASE("init overwrites nothing") {
    const Scratch scratch;
    const auto file = scratch.write("rules.toml", "mine");
    const Outcome outcome = run({"init", file});
    CHECK(outcome.status == 2);
    CHECK(mentions(outcome.err, "exists"));
    CHECK(read_bytes(file) == "mine");
}

TEST_CASE("import reads an old save from a pipe, with its play time") {
    const Scratch scratch;
    const Words words{"import",
                      "-",
                      scratch / "save",
                      "--rules",
                      scratch.write("rules.toml", "game.id = 'g'\ncurrency = [{ id = 'oil' }]"),
                      "--map",
                      scratch.write("map.toml", "currencies.oil = '/oil'\ntime = { from = '/played', unit = 's' }")};
    CHECK(mentions(run(words, "eyJvaWwiOjN9").err, "<stdin>:1: "));
    CHECK_FALSE(std::filesystem::exists(scratch / "save"));
    REQUIRE(run(words, R"({"oil": 3, "played": 60})").status == 0);
    const std::string state = run({"state", scratch / "save", "--from-scratch", "--json"}).out;
    CHECK(mentions(state, R"("time":60000)"));
    CHECK(mentions(state, R"("balance":"3")"));
}

TEST_CASE("from-godot writes rules only once it has found a goal") {
    const Scratch scratch;
    const auto rules = scratch.write("rules.toml", "mine");
    CHECK(mentions(run({"from-godot", scratch.path(), "-o", rules}).err, "no project.godot"));

    scratch.write("project.godot", "[application]\nconfig/name=\"Lighthouse\"\n");
    scratch.write("config.gd", "class_name ProgressionConfig\n@export var boat_unlock_threshold := 50\n");
    const Outcome undecided = run({"from-godot", scratch.path(), "-o", rules});
    CHECK(undecided.status == 2);
    CHECK(mentions(undecided.err, "--currency"));
    CHECK(read_bytes(rules) == "mine");

    const Outcome done = run({"from-godot", scratch.path(), "-o", rules, "--currency", "oil", "--json"});
    CHECK(done.status == 0);
    CHECK(mentions(done.out, R"("goals":["unlock_boat"])"));
    CHECK(mentions(read_bytes(rules), R"(requires = [ { amount = 50, currency = "oil" } ])"));
    CHECK(Rules::load(rules).game_id() == "Lighthouse");
}
