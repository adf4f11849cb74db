#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

TEST_CASE("a new flag does not make every past run deathless") {
    const std::string base = "reset = [{ id = 'win' }]\n";
    const std::string deathless =
        "goal = [{ id = 'deathless', on = { do = 'reset' }, requires = { not = { flag = 'died' } } }]\n";
    const std::string died = "flag = [{ id = 'died' }]\n";
    const bool was_known = GENERATE(false, true);
    Play play(base + (was_known ? died : ""));
    must(play.attempt({Verb::reset, "win"}));
    play.adopt(base + died + deathless);
    CHECK(play.state().completed("deathless") == was_known);
    must(play.attempt({Verb::reset, "win"}));
    CHECK(play.state().completed("deathless"));
}

TEST_CASE("a gained goal's reward is paid once and never taken back") {
    const auto rules = [](const std::string& kills) {
        return "currency = [{ id = 'gems' }]\nstat = [{ id = 'kills' }]\ngoal = [{ id = 'g', gives = { gems = 5 }, "
               "requires = { stat = 'kills', at_least = " +
               kills + " } }]";
    };
    Play play(rules("100"));
    must(play.attempt({Verb::note, "kills", 50}));
    for (const std::string kills : {"10", "60", "20"}) {
        play.adopt(rules(kills));
        CHECK(play.state().completed("g") == (kills != "60"));
        CHECK(play.state().balance("gems") == 5);
    }
}

TEST_CASE("a rewind to before a migration keeps today's rules, and runs its migrators again") {
    Play play("currency = [{ id = 'shells' }]");
    play.perform({R"({"do":"earn","currency":"shells","amount":10})", R"({"do":"checkpoint","name":"quick"})",
                  R"({"do":"earn","currency":"shells","amount":90})"});
    const Migrator doubling{"double", [](const MigratorContext& save) {
                                return std::vector<Action>{{Verb::earn, "pearls", save.state().balance("pearls")}};
                            }};
    must(play.adopt(rules_of(R"(currency = [{ id = 'pearls', was = 'shells' }, { id = 'gems', start = 3 }]
        goal = [{ id = 'rich', requires = { currency = 'pearls', amount = 100 } },
                { id = 'once_rich', requires = { currency = 'pearls', amount = 100 }, rewind = false }])"),
                    {.migrators = {doubling}}));
    CHECK(play.state().balance("pearls") == 200);
    must(play.attempt({Verb::rewind, "quick"}));
    CHECK(play.state().balance("pearls") == 20);
    CHECK(play.state().balance("gems") == 3);
    CHECK_FALSE(play.state().completed("rich"));
    CHECK(play.state().completed("once_rich"));
}
