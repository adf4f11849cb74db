#include "migrate/importers/old_save.hpp"

#include "projections/state/handles.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

using Texts = std::vector<std::string>;
using Items = std::map<std::string, std::int64_t>;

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
    ]
    world = { start = "jetty", carrying = { rope = 1, cap = 1 } }
    item = [{ id = "rope", was = ["cord"] }, { id = "key" }, { id = "shell" }, { id = "glass" },
            { id = "cap", installable = true, slot = "head" }, { id = "hood", installable = true, slot = "head" }]
    place = [{ id = "jetty", items = { shell = 2, glass = 1 } }, { id = "shed", items = { key = 1 }, storage = true },
             { id = "tower", was = ["turret"] }]
    recipe = [{ id = "melt", gives = { glass = 1 }, unlocks = { knowledge = ["rowing"] }, once = true }])";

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

TEST_CASE("the player's place, the places visited and the recipes used are imported") {
    const std::string map = "place = '/room'\nvisited = '/seen'\nused = '/made'";
    Import import(R"({"room": "shed", "seen": ["shed", "turret"], "made": {"melt": true}})", map);
    CHECK(import.state().place() == "shed");
    CHECK(import.state().visited("tower"));
    CHECK(import.state().knows("rowing"));
    CHECK(mentions(import.game.perform({Verb::use, "melt"}).error().message, "only once"));
    CHECK(import.left_out.empty());

    const Import lost(R"({"room": "cellar", "seen": ["tower"]})", map);
    CHECK(lost.state().place() == "jetty");
    CHECK(mentions(lost.warnings.at(0).message, R"(/room: the rules have no place "cellar")"));
}

TEST_CASE("an inventory may be counts by id, ids or stacks, and is all that the player carries") {
    const std::string bag =
        GENERATE(R"({"rope": 3.0, "hood": true, "key": 0})", R"(["rope", null, "cord", "hood", "rope"])",
                 R"([{"id": "rope", "count": 2}, {"id": "hood"}, {"id": "cord", "quantity": 1}])",
                 R"({"rope": {"amount": 3}, "hood": {"m": 1, "e": 0}})");
    const Import import("{\"bag\": " + bag + "}", "carried = '/bag'");
    CHECK(import.state().carried("rope") == 3);
    CHECK(import.state().carried("hood") == 1);
    CHECK(import.state().carried("cap") == 0);
    CHECK(import.left_out.empty());
    CHECK(import.warnings.empty());
}

TEST_CASE("an item that the map does not find stays as in a new game") {
    const GameState state = Import(R"({"n": 4})", "carried = { rope = '/n', cap = '/none' }").state();
    CHECK(state.carried("rope") == 4);
    CHECK(state.carried("cap") == 1);
    CHECK(state.lying("shed") == Items{{"key", 1}});
}

TEST_CASE("an item no longer lies where it started if the old save accounts for every copy") {
    const GameState state = Import(R"(["key", "shell", "glass"])", "carried = ''").state();
    CHECK(state.lying("shed").empty());
    CHECK(state.lying("jetty") == Items{{"glass", 1}, {"shell", 2}});
}

TEST_CASE("what lies at a place is imported") {
    const std::string map = GENERATE("lying = '/rooms'", "lying.shed = '/rooms/shed'");
    const GameState state = Import(R"({"rooms": {"shed": {"shell": 2, "hood": 1}}})", map).state();
    CHECK(state.lying("shed") == Items{{"hood", 1}, {"shell", 2}});
    CHECK(state.lying("jetty") == Items{{"glass", 1}});
}

TEST_CASE("an installed item is not among those carried") {
    const std::string worn = GENERATE(R"(["cap"])", R"({"cap": true, "hood": false})", R"({"head": "cap"})");
    const std::string save = R"({"bag": ["cap"], "worn": )" + worn + "}";
    const GameState state = Import(save, "installed = '/worn'").state();
    CHECK(state.installed("cap"));
    CHECK(state.carried("cap") == 0);
    CHECK(Import(save, "installed = '/worn'\ncarried = '/bag'").state().carried("cap") == 1);
}

TEST_CASE("a generator's count may be written in parts") {
    CHECK(Import(R"({"net": {"Mantissa": 1.2, "Exponent": 1}})", "generators = ''").state().generator("net").owned ==
          12);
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
        {R"({"x": {"value": 3}})", "currencies.oil = '/x'", R"(/x: this table has no "balance")"},
        {R"({"x": 2.5})", "generators.net = '/x'", "not a whole number"},
        {R"({"x": "yes"})", "flags.boat = '/x'", "expected true or false"},
        {R"({"x": 3})", "generators = '/x'", "expected a table"},
        {R"({"x": ["shed"]})", "place = '/x'", "/x: expected a place's id"},
        {R"({"x": [{"id": "rope", "n": 2}]})", "carried = '/x'", "/x/0: the stack has no"},
        {R"({"x": [{"item": "rope"}]})", "carried = '/x'", "/x/0: expected an item's id"},
        {R"({"x": {"rope": -1}})", "carried = '/x'", "/x/rope: -1 is negative"},
        {R"({"x": {"rope": 9e17, "cord": 9e17}})", "carried = '/x'", "at most 18 digits"},
        {R"({"x": ["rope"]})", "installed = '/x'", "not installable"},
        {R"({"x": ["cap", "hood"]})", "installed = '/x'", "cannot both be installed"},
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
