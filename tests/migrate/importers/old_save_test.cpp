#include "migrate/importers/old_save.hpp"

#include "projections/handles.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

using Texts = std::vector<std::string>;

const std::string lighthouse = R"(
    currency = [{ id = "oil", was = ["tallow"], start = 5 }, { id = "pearls", start = 2 }]
    generator = [{ id = "net" }, { id = "still", was = ["pot"], starts_unlocked = false, starts_available = false }]
    flag = [{ id = "boat" }, { id = "bell" }, { id = "gift" }, { id = "crate_*", was = ["box_*"] }]
    knowledge = [{ id = "rowing" }]
    goal = [
      { id = "barrel", requires = [{ currency = "oil", amount = 50 }], unlocks = { generators = ["still"] } },
      { id = "harbour", requires = [{ currency = "pearls", amount = 900 }], unlocks = { flags = ["boat", "bell"] } },
      { id = "fisher", requires = [{ currency = "pearls", amount = 900 }], unlocks = { generators = ["net"] } },
      { id = "welcome", requires = [{ currency = "pearls", amount = 1 }], unlocks = { flags = ["gift"] } },
      { id = "patron", requires = [{ currency = "pearls", amount = 900 }], unlocks = { flags = ["gift"] } },
    ])";

struct Import {
    Status status;
    Texts left_out;
    std::vector<Warning> warnings;
    Game game;

    Import(std::string_view save, std::string_view map) {
        const Scratch scratch;
        const auto seed = [&](Game& fresh) -> Status {
            auto result =
                import_old_save(fresh, scratch.write("old.json", save), scratch.write("map.toml", map), warnings);
            if (!result) return result.error();
            left_out = *result;
            return {};
        };
        const auto report = migrate(game, MemorySource(), inside(rules_of(lighthouse)), {.seed = seed});
        if (!report) status = report.error();
    }

    [[nodiscard]] GameState state() const {
        must(status);
        return as_game_state(game.state());
    }
    [[nodiscard]] std::string error() const { return status ? "no error" : status.error().message; }
};

}  // namespace

TEST_CASE("an old save's numbers are taken exactly, in every form") {
    const auto [written, exact] =
        GENERATE(table<std::string, std::string>({{R"({"m": 2.5, "e": 401.0})", "2.5e401"},
                                                  {R"({"mantissa": 1.2, "exponent": 1})", "12"},
                                                  {R"({"Mantissa": 1.2, "Exponent": 30})", "1.2e30"},
                                                  {R"("1.5e400")", "1.5e400"},
                                                  {"1.5e400", "1.5e400"},
                                                  {"9007199254740993", "9007199254740993"},
                                                  {"0.0", "0"},
                                                  {R"({"m": 1, "e": 99999})", "1e99999"}}));
    const Amount amount = must(Amount::parse(exact));
    const std::string map = GENERATE("currencies = ''", "currencies.oil = '/oil'", "currencies.oil.balance = '/oil'");
    CHECK(Import("{\"oil\": " + written + "}", map).state().currency("oil") == Currency{amount, amount, 0});
}

TEST_CASE("the first pointer present wins, and what is absent has its starting value") {
    const Import import(R"({"a": null, "b/c": [0, {"~": 7}], "d": 9, "total": 30, "paid": 23})",
                        "[currencies]\noil = { balance = ['/none', '/d/x', '/a', '/b~1c/1/~0', '/d'], earned = "
                        "'/total', spent = '/paid' }\npearls = '/none'");
    CHECK(import.state().currency("oil") == Currency{7, 30, 23});
    CHECK(import.state().currency("pearls") == Currency{2, 0, 0});
    CHECK(import.left_out == Texts{"/b~1c/0", "/d"});
    REQUIRE(import.warnings.size() == 1);
    CHECK(mentions(import.warnings[0].message, "/a is null"));
}

TEST_CASE("a collection may be a table by id or a list") {
    const std::string save = GENERATE(
        R"({"g": {"net": 12.0, "still": {"owned": 1, "purchased_count": 4, "unlocked": 1}}, "f": {"crate_9": true, "bell": false}, "k": {"rowing": 1}})",
        R"({"g": [{"id": "net", "owned": 12}, {"id": "pot", "owned": 1, "purchased_count": 4, "unlocked": true}], "f": ["box_9"], "k": ["rowing"]})");
    const Import import(save, "generators = '/g'\nflags = '/f'\nknowledge = '/k'");
    const GameState state = import.state();
    CHECK(state.generator("net") == Generator{12, 0, true, true});
    CHECK(state.generator("still") == Generator{1, 4, true, false});
    CHECK(state.flag("crate_9"));
    CHECK_FALSE(state.flag("bell"));
    CHECK(state.knows("rowing"));
    CHECK(import.left_out.empty());
}

TEST_CASE("former ids are followed, and the current id wins") {
    CHECK(Import(R"({"x": 8})", "currencies.tallow = '/x'").state().balance("oil") == 8);
    const Import both(R"({"tallow": 8, "oil": 9})", "currencies = ''");
    CHECK(both.state().balance("oil") == 9);
    CHECK(both.left_out == Texts{"/tallow"});
}

TEST_CASE("a goal is completed if all its unlocks hold, unless they do in a new game") {
    const GameState state = Import(R"({"g": {"still": {"unlocked": true, "available": true}}, "f": ["boat", "gift"]})",
                                   "generators = '/g'\nflags = '/f'")
                                .state();
    CHECK(state.completed("barrel"));
    CHECK_FALSE(state.completed("harbour"));
    CHECK_FALSE(state.completed("fisher"));
    CHECK_FALSE(state.completed("patron"));
}

TEST_CASE("a goal that the old save lists, or now meets, is completed with its unlocks") {
    const GameState state =
        Import(R"({"done": ["harbour"], "oil": 50})", "goals = '/done'\ncurrencies.oil = '/oil'").state();
    CHECK(state.completed("harbour"));
    CHECK(state.flag("bell"));
    CHECK(state.generator("still").unlocked);
}

TEST_CASE("the game's own values are kept whole") {
    CHECK(Import(R"({"v": {"b": 1.50, "a": [null]}})", "values.mine = '/v'").state().json("mine") ==
          R"({"a":[null],"b":1.5})");
}

TEST_CASE("what the map leaves out is reported, and may hold anything") {
    const Import import(
        R"({"g": {"net": {"owned": 1, "level": 2}, "kiln": 3}, "audio": {"gain": -inf}, "log": [1, 2], "": {}})",
        "generators = '/g'");
    must(import.status);
    CHECK(import.left_out == Texts{"/g/net/level", "/g/kiln", "/audio/gain", "/log", "/"});
    CHECK(mentions(Import("{}", "generators = '/g'").warnings.at(0).message, "finds nothing"));
}

TEST_CASE("NaN and infinity are errors that name the field") {
    const std::string word = GENERATE("NaN", "nan", "inf", "-inf", "Infinity", "1e99999", "-1e99999");
    CHECK(mentions(Import("{\n\"w\": {\"oil\": " + word + "}}", "currencies = '/w'").error(),
                   "old.json:2: /w/oil: " + word));
    CHECK(mentions(Import(R"({"oil": {"e": 2, "m": )" + word + "}}", "currencies = ''").error(), "/oil/m: "));
    CHECK(mentions(Import(R"({"v": [1, )" + word + "]}", "values.v = '/v'").error(), "/v/1: "));
}

TEST_CASE("a doubtful field or map stops the import with its cause") {
    const auto [save, map, cause] = GENERATE(table<std::string, std::string, std::string>({
        {R"({"x": "1,500"})", "currencies.oil = '/x'", "/x: \"1,500\" is not an amount: a comma"},
        {R"({"x": "inf"})", "currencies.oil = '/x'", "not a finite number"},
        {R"({"x": -3})", "currencies.oil = '/x'", "/x: -3 is negative"},
        {R"({"x": {"value": 3}})", "currencies.oil = '/x'", "/x: "},
        {R"({"x": 2.5})", "generators.net = '/x'", "not a whole number"},
        {R"({"x": "yes"})", "flags.boat = '/x'", "expected true or false"},
        {R"({"x": 3})", "generators = '/x'", "expected a table"},
        {R"({"x": 3)", "", "old.json:1: not valid JSON"},
        {"{}", "\ncurrencies.perls = '/x'",
         R"(map.toml:2: the rules have no currency "perls" (did you mean "pearls"?))"},
        {"{}", "currencies.oil.balanse = '/x'", R"(did you mean "balance")"},
        {"{}", "flag.boat = '/x'", R"(did you mean "flags")"},
        {"{}", "flags.boat = 'unlocks.boat'", "expected a JSON Pointer"},
        {"{}", "flags.boat = '/a~'", "expected a JSON Pointer"},
    }));
    const std::string error = Import(save, map).error();
    INFO(error);
    CHECK(mentions(error, cause));
}
