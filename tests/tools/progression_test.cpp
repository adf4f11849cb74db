#include "tests/support/command.hpp"

using namespace waymark::test;

TEST_CASE("the commands explain stats, triggers and rewinds, from an imported save on") {
    const Scratch scratch;
    const Word save = scratch / "save";
    const Word rules = scratch.write("rules.toml", R"(game = { id = 'g' }
        currency = [{ id = 'gold', debt = true }]
        stat = [{ id = 'kills' }]
        reset = [{ id = 'ascend' }]
        goal = [{ id = 'veteran', requires = [{ resets = 'ascend', exactly = 4 }, { currency = 'gold', below = 0 }] },
                { id = 'meek', on = { do = 'reset' }, requires = { stat = 'kills', since = 'ascend', at_most = 1 } }])");
    const auto output = [&](const Words& words, std::string_view input = {}) {
        const Outcome outcome = run(words, input);
        INFO(outcome.err);
        REQUIRE(outcome.status == 0);
        return outcome.out;
    };
    output(
        {"import", scratch.write("old.json", R"({"gold": -5, "kills": 70, "ascents": 4})"), save, "--rules", rules,
         "--map",
         scratch.write("map.toml", "currencies.gold = '/gold'\nstats.kills = '/kills'\nresets.ascend = '/ascents'")});
    output({"record", save}, R"({"do":"checkpoint","name":"quick"}
        {"t":1000,"do":"note","stat":"kills","amount":3}
        {"t":2000,"do":"reset","reset":"ascend"}
        {"t":3000,"do":"rewind","name":"quick"})");
    CHECK(mentions(output({"why", save, "veteran"}), "is completed"));
    CHECK(mentions(output({"why", save, "meek"}), "in play that a rewind undid"));
    CHECK(mentions(output({"bisect", save, "{ stat = 'kills', since = 'ascend', above = 2 }"}), "0:00:01.000"));
    CHECK(mentions(output({"diff", save, "--from", "2s"}), "kills"));
    CHECK(mentions(output({"log", save, "--type", "rewound"}), "checkpoint quick"));
    output({"replay", save, "-o", scratch / "replay.html"});
}
