#include <random>

#include "projections/rules/stored_rules.hpp"
#include "projections/rules/write.hpp"
#include "projections/state/handles.hpp"
#include "tests/projections/reading/reading.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

/// The goal is on line 4, among things that it may name.
LoadedRules with_goal(const std::string& members) {
    return load(
        "currency = [{ id = 'gold' }]\nflag = [{ id = 'door', was = ['gate'] }, { id = 'chest_*' }]\nitem = [{ id = "
        "'key' }]\n"
        "goal = [{ id = 'g', " +
        members + " },\n{ id = 'other', requires = [{ flag = 'door' }] }]");
}

}  // namespace

TEST_CASE("every key of a rules file is read") {
    const Rules file = Rules::parse(every_key);
    must(file.status());
    CHECK(file.warnings().empty());
    CHECK(file.game_id() == "lighthouse");
    CHECK(file.version() == "2.1");
    CHECK(to_json(rules_to_node(inside(file).rules)) ==
          R"({"game":{"id":"lighthouse","version":"2.1","win":"lit"},)"
          R"("world":{"start":"jetty","carrying":{"rope":2},"capacity":4,"skill":"rowing"},)"
          R"("currency":[{"id":"oil","name":"Lamp oil","was":["tallow"],"start":0.25}],)"
          R"("generator":[{"id":"still","starts_unlocked":false,"starts_available":false}],)"
          R"("flag":[{"id":"bell"},{"id":"crate_*"}],"knowledge":[{"id":"rowing","steps":["Sit","Pull"]}],)"
          R"("goal":[{"id":"stocked","requires":[{"currency":"oil","amount":"1.5e400","measure":"earned"},)"
          R"({"generator":"still","owned":3},{"value":"depth","at_least":-4},)"
          R"({"currency":"oil","amount":2,"measure":"spent"}],)"
          R"("unlocks":{"generators":["still"],"flags":["bell","crate_7"],"knowledge":["rowing"]},)"
          R"("chapter":false,"keep":true},{"id":"lit","requires":[{"goal":"stocked"},)"
          R"({"any":[{"installed":"lens"},{"all":[{"knows":"rowing"},{"visited":"tower"}]}]}]}],)"
          R"("reset":[{"id":"winter","currencies":["oil"],"generators":["still"],"goals":["stocked"]}],)"
          R"("item":[{"id":"rope"},)"
          R"({"id":"lens","installable":true,"slot":"lamp","requires":[{"at":"tower"}],"skill":"rowing"}],)"
          R"("place":[{"id":"jetty","region":"rock","items":{"lens":1},"storage":true},)"
          R"({"id":"tower","requires":[{"flag":"bell"}]}],)"
          R"("recipe":[{"id":"splice","at":["jetty"],"takes":{"rope":2,"oil":0.5},"gives":{"lens":1},)"
          R"("unlocks":{"flags":["bell"]},"requires":[{"currency":"oil","amount":1}],"once":true,"skill":"rowing"}],)"
          R"("route":[{"id":"stairs","from":"jetty","to":"tower","one_way":true,)"
          R"("requires":[{"has":"rope","count":2}],"skill":"rowing"}]})");
}

TEST_CASE("written rules load back the same, from TOML or JSON, compiled or not") {
    RuleSet rules = inside(Rules::parse(every_key)).rules;
    rules.chapters =
        GENERATE(std::optional<std::vector<Ref>>(), std::vector<Ref>(), std::vector<Ref>{{"lit"}, {"stocked"}});
    for (const std::string& text : {rules_to_toml(rules), rules_to_json(rules)}) {
        const Rules again = Rules::parse(text);
        CHECK(again.warnings().empty());
        CHECK(rules_to_json(inside(again).rules) == rules_to_json(rules));
    }
}

TEST_CASE("conditions load only as deep as they can be stored, compiled and read again") {
    const auto nested = [](int groups, bool in_lists) {
        std::string condition = "{ currency = 'oil', amount = 1 }";
        while (groups-- > 0) condition.insert(0, in_lists ? "{ any = [" : "{ all = ").append(in_lists ? "] }" : " }");
        return load("[[currency]]\nid = 'oil'\n[[goal]]\nid = 'deep'\nrequires = " + condition);
    };
    const bool in_lists = GENERATE(true, false);
    const RuleSet rules = nested(48, in_lists).rules;
    REQUIRE(rules.goals.size() == 1);
    CHECK(decode_adoption(encode_adoption(rules)));
    for (const std::string& text : {rules_to_toml(rules), rules_to_json(rules)})
        CHECK(inside(Rules::parse(text)).rules.goals.size() == 1);
    CHECK(mentions(only_warning(nested(49, in_lists)), "nested more than 48"));
}

TEST_CASE("compiled chapters are dropped once the logic is edited, but not for a new name or version") {
    RuleSet rules = inside(Rules::parse(every_key)).rules;
    rules.chapters = {{{"lit"}}};
    const auto edited = [&](std::string_view from, std::string_view to) {
        std::string text = rules_to_toml(rules);
        return inside(Rules::parse(text.replace(text.find(from), from.size(), to)));
    };
    CHECK(edited("Lamp oil", "Paraffin").rules.chapters);
    CHECK(edited("2.1", "2.2").rules.chapters);
    for (const LoadedRules& stale :
         {edited("owned = 3", "owned = 4"), edited("chapters = [ \"lit", "chapters = [ \"gone")}) {
        CHECK(mentions(only_warning(stale), "waymark compile"));
        CHECK_FALSE(stale.rules.chapters);
    }
}

TEST_CASE("a file that an earlier Waymark compiled keeps its chapters") {
    const Rules rules = Rules::parse(R"(game = { id = "g", win = "w" }
        flag = [{ id = "f" }]
        goal = [{ id = "w", requires = [{ flag = "f" }] }]
        compiled = { chapters = ["w"], fingerprint = "d48f34d36971f69a" })");
    CHECK(rules.warnings().empty());
    CHECK(inside(rules).rules.chapters);
}

TEST_CASE("an invalid goal is skipped whole with one warning, and the rest works") {
    const auto [members, cause] = GENERATE(table<std::string, std::string>({
        {"requires = [{ currency = 'glod', amount = 1 }]", R"(unknown currency "glod" (did you mean "gold"?))"},
        {"requires = [{ flag = 'gate' }]", R"(renamed (did you mean "door"?))"},
        {"requires = [{ flag = 'key' }]", "only the item list"},
        {"requires = [{ flag = 'chest_*' }]", "whole family"},
        {"requires = [{ currency = 'gold', amount = '1,500' }]", "comma is ambiguous"},
        {"requires = [{ currency = 'gold', amount = inf }]", "not a finite number"},
        {"requires = [{ value = 'v', at_least = nan }]", "not a finite number"},
        {"requires = [{ currency = 'gold' }]", R"("amount" is missing)"},
        {"requires = [{ currency = 'gold', amount = 1, measure = 'earnt' }]", R"(did you mean "earned")"},
        {"requires = [{ has = 'key', count = 1.5 }]", "not a whole number"},
        {"requires = [], colour = 'red'", "no conditions"},
        {"requires = [{ any = [] }]", "no conditions"},
        {"requires = [{}]", "needs one of the keys"},
        {"requires = 'gold'", "expected a condition"},
        {"requires = [{ flag = 'door' }], keep = 'yes'", "expected true or false"},
        {"requires = [{ flag = 'door' }], unlocks = ['door']", "expected a table"},
        {"requires = [{ flag = 'door' }], unlocks = { generators = ['mill'] }", "unknown generator"},
        {"requires = [{ currency = 'gold', at_least = 5, below = 5 }]", "no number"},
        {"requires = [{ currency = 'gold', at_most = '10m' }]", "10m"},
        {"requires = [{ currency = 'gold', amount = 1, since = 'x' }]", "since"},
        {"requires = [{ of = [{ flag = 'door' }], at_least = 2 }]", "of"},
        {"on = { do = 'accrue' }", "merged"},
        {"on = { do = 'earn', curency = 'gold' }", R"(did you mean "currency")"},
        // A stray key never leaves a weaker condition behind.
        {"require = [{ flag = 'door' }]", R"(did you mean "requires")"},
        {"requires = [{ falg = 'door' }]", R"(did you mean "flag")"},
        {"requires = [{ has = 'key', cuont = 3 }]", R"(did you mean "count")"},
        {"requires = [{ has = 'key', qty = 3 }]", R"(did you mean "count")"},
        {"requires = [{ currency = 'gold', amount = 1, mesure = 'spent' }]", R"(did you mean "measure")"},
        {"requires = [{ flag = 'door', has = 'key' }]", R"("has" does not belong)"},
        {"requires = [{ flag = 'door', note = 'why' }]", R"("note" does not belong)"},
        {"requires = [{ flag = 'door', value = false }]", R"("value" does not belong)"},
    }));
    const LoadedRules loaded = with_goal(members);
    const std::string warning = only_warning(loaded);
    INFO(warning);
    CHECK(warning.starts_with("rules.toml:4: goal \"g\" is skipped: "));
    CHECK(mentions(warning, cause));
    CHECK(loaded.warnings[0].id == "g");
    REQUIRE(loaded.rules.goals.size() == 1);
    CHECK(loaded.rules.goals[0].self.id == "other");
    REQUIRE(loaded.skipped.size() == 1);
    CHECK(loaded.skipped[0].id == "g");
}

TEST_CASE("a loop of includes or of named conditions skips its entries") {
    const Rules rules = Rules::parse(R"(game = { id = "g" }
        reset = [{ id = "a", includes = "b" }, { id = "b", includes = "a" }, { id = "c" }]
        condition = [{ id = "x", requires = { not = { condition = "x" } } }])");
    REQUIRE(rules.warnings().size() == 3);
    CHECK(std::ranges::count_if(rules.warnings(),
                                [](auto& warning) { return mentions(warning.to_string(), "loop"); }) >= 2);
    CHECK(inside(rules).rules.resets.size() == 1);
    CHECK(inside(rules).rules.conditions.empty());
}

TEST_CASE("a harmless unknown key gets a warning and skips nothing") {
    const auto [members, cause] = GENERATE(table<std::string, std::string>({
        {"requires = [{ flag = 'chest_7' }], chaptre = true", R"("chaptre" is ignored (did you mean "chapter"?))"},
        {"requires = [{ flag = 'door' }], unlocks = { flag = ['door'] }", R"(did you mean "flags")"},
    }));
    const LoadedRules loaded = with_goal(members);
    CHECK(mentions(only_warning(loaded), cause));
    CHECK(loaded.rules.goals.size() == 2);
    CHECK(loaded.skipped.empty());
}

TEST_CASE("what names a skipped entry is skipped in turn, wherever it stands") {
    const Rules rules = Rules::parse(R"(game = { id = "g", win = "c" }
        goal = [{ id = "c", requires = [{ goal = "b" }] },
                { id = "free", requires = [{ value = "v", at_least = 1 }] },
                { id = "b", was = ["old"], requires = [{ at = "cave" }] }]
        place = [{ id = "hill" }, { id = "cave", items = { torch = 1 } }]
        route = [{ from = "hill", to = "cave" }]
        world = { start = "cave" })");
    std::string skipped;
    for (const SkippedEntry& entry : inside(rules).skipped) {
        skipped += entry.section + ":" + entry.id + entry.from + entry.to + ":" + std::to_string(entry.position) + " ";
    }
    CHECK(skipped == "win::0 goal:c:0 goal:b:1 place:cave:1 route:hillcave:0 world::0 ");
    CHECK(rules.warnings().size() == 6);
    CHECK(inside(rules).skipped[2].was == std::vector<std::string>{"old"});
    CHECK(inside(rules).rules.win.id.empty());
    CHECK(inside(rules).rules.world.start.id.empty());
}

TEST_CASE("the first of a repeated id stands, and currencies and items share their ids") {
    const LoadedRules loaded = load(
        "item = [{ id = 'x' }]\ncurrency = [{ id = 'x' }]\nflag = [{ id = 'x' }]\nrecipe = [{ id = 'x', takes = { x = "
        "1 } }]");
    CHECK(only_warning(loaded) ==
          "rules.toml:2: currency \"x\" is skipped: duplicate id; the item on line 1 already has it");
    CHECK(loaded.skipped.empty());
    CHECK(loaded.rules.recipes.at(0).takes.items.size() == 1);
}

TEST_CASE("an entry or section that cannot be told apart is recorded without an id") {
    const std::string toml = GENERATE("[[goals]]\nid = 'a'", "[goal]\nid = 'a'", "goal = ['a']", "[[goal]]\nID = 'a'",
                                      "[[goal]]\nid = 5", "[[goal]]\nid = ''");
    const LoadedRules loaded = load(toml);
    CHECK(mentions(only_warning(loaded), "goal"));
    REQUIRE(loaded.skipped.size() == 1);
    CHECK(loaded.skipped[0].section == "goal");
    CHECK(loaded.skipped[0].id.empty());
}

TEST_CASE("a misspelt price or requirement never makes a recipe free") {
    const std::string key = GENERATE("take", "requries");
    CHECK(load("recipe = [{ id = 'r', " + key + " = {} }]").rules.recipes.empty());
}

TEST_CASE("a rename may return to its own id, but not claim another's") {
    const LoadedRules back = load("flag = [{ id = 'a', was = ['a', 'b'] }]\ncurrency = [{ id = 'b' }]");
    CHECK(back.warnings.empty());
    CHECK(back.rules.flags[0].was == std::vector<std::string>{"b"});

    const auto [other, cause] = GENERATE(
        table<std::string, std::string>({{"id = 'b'", "still defines"}, {"id = 'c', was = 'b'", "claims too"}}));
    const LoadedRules conflict = load("flag = [{ id = 'a', was = ['b'] }, { " + other + " }]");
    CHECK(mentions(only_warning(conflict), cause));
    CHECK(conflict.renames.error().code == ErrorCode::rename_conflict);
}

TEST_CASE("only a family can be renamed to a family") {
    const std::string entry = GENERATE("id = 'door_*', was = ['door']", "id = 'door', was = ['door_*']");
    const LoadedRules loaded = load("flag = [{ " + entry + " }]");
    CHECK(mentions(only_warning(loaded), "only one of the two is a family"));
    CHECK(loaded.skipped.at(0).was.empty());
    CHECK(load("currency = [{ " + entry + " }]").warnings.empty());
}

TEST_CASE("places without a start get a warning") {
    CHECK(mentions(only_warning(load("place = [{ id = 'a' }]")), "world.start"));
}

TEST_CASE("a bare version keeps its spelling, and $schema is no mistake") {
    const Rules rules =
        Rules::parse(GENERATE(R"({"$schema": "s.json", "game": {"id": "g", "version": 1.10, "win": null}})",
                              "game = { id = 'g', version = 1.10 }"));
    CHECK(rules.warnings().empty());
    CHECK(rules.version() == "1.10");
}

TEST_CASE("an unusable file says why in its status") {
    const Scratch scratch;
    CHECK(Rules::load(scratch / "none.toml").status().error().code == ErrorCode::not_found);
    CHECK(mentions(Rules::load(scratch.path()).status().error().message, "folder"));
    CHECK(mentions(Rules::parse("").status().error().message, "game.id"));
    CHECK(mentions(Rules::parse("[gmae]\nid = 'g'").status().error().message, "did you mean \"game\""));
    CHECK(Rules::parse("[game]\nid = 'g\n", "r.toml").status().error().message.starts_with("r.toml:2: "));
    CHECK(Rules::parse("{\n\"game\": ", "r.json").status().error().message.starts_with("r.json:2: "));
}

TEST_CASE("a chain of ten thousand goals loads, and falls whole with its first link") {
    const bool broken = GENERATE(false, true);
    std::string toml = std::string("flag = [{ id = 'f' }]\n[[goal]]\nid = 'g0'\nrequires = [{ flag = '") +
                       (broken ? "x" : "f") + "' }]\n";
    for (int i = 9'999; i > 0; --i)
        toml +=
            "[[goal]]\nid = 'g" + std::to_string(i) + "'\nrequires = [{ goal = 'g" + std::to_string(i - 1) + "' }]\n";
    const LoadedRules loaded = load(toml);
    CHECK((broken ? loaded.skipped.size() : loaded.rules.goals.size()) == 10'000);
}

TEST_CASE("whatever is left of a damaged file is a clean rules file") {
    const bool as_json = GENERATE(false, true);
    const std::string original =
        as_json ? rules_to_json(inside(Rules::parse(every_key)).rules) : std::string(every_key);
    constexpr std::string_view inserts = "[]{}\"'=,.#\n\\-0e_x*";
    std::mt19937 random(7);
    int usable = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string text = original;
        const std::size_t at = random() % text.size();
        const std::size_t removed = random() % 3;
        text.replace(at, removed, random() % 2, inserts[random() % inserts.size()]);
        const Rules rules = Rules::parse(text);
        if (!rules.status()) continue;
        ++usable;
        INFO(text);
        const Rules again = Rules::parse(rules_to_toml(inside(rules).rules));
        REQUIRE(inside(again).skipped.empty());
        REQUIRE(logic_fingerprint(inside(again).rules) == logic_fingerprint(inside(rules).rules));
    }
    CHECK(usable > 300);
}
