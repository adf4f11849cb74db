#include "tests/store/debugger/reported.hpp"

using namespace waymark;
using namespace waymark::test;

TEST_CASE("why tells of income that is not recorded yet, and of the moment that it met a later goal") {
    Reported game;
    game.play({R"({"do":"rate","currency":"gold","per_second":2,"why":"mines"})",
               R"({"t":90000,"do":"spend","currency":"gold","amount":170})", R"({"t":100000,"do":"tick"})"});
    const detail::Node gold = game.why("currency:gold");
    CHECK(gold["status"].text == "at 30, rising by 2 a second");
    CHECK(gold["peak"]["balance"].text == "180");
    CHECK(gold["sources"].children.at(0)["amount"].text == "200");
    CHECK(gold["sources"].children.at(0)["why"].text == "mines");

    game.update(with(bank_rules, R"({ currency = "gems", amount = 10 })", R"({ currency = "gold", below = 101 })"));
    const detail::Node met = game.why("rich")["gained"]["met"];
    CHECK(met["time"].text == "50000");
    CHECK(met["requirements"].children.at(0)["current"].text == "100");
}

TEST_CASE("the closest moment to a goal may be between two actions") {
    Reported game(with(bank_rules, R"({ currency = "gems", amount = 10 })", R"({ flag = "gems" })"));
    game.play({R"({"do":"rate","currency":"gold","per_second":1})", R"({"do":"flag","flag":"gems"})",
               R"({"t":60001,"do":"flag","flag":"gems","value":false})", R"({"t":70000,"do":"tick"})"});
    const detail::Node closest = game.why("rich")["ways"].children.at(0)["closest"];
    CHECK(closest["time"].text == "60000");
    CHECK(closest["requirements"].children.at(0)["current"].text == "60");
    CHECK(closest["requirements"].children.at(1)["met"].is_true());
}

TEST_CASE("bisect finds what held only in the middle of a step") {
    Reported game;
    const Seq end = game.play({R"({"do":"rate","currency":"gold","per_second":1})", R"({"t":90000,"do":"tick"})"});
    CHECK(must(game.history().bisect("{ currency = 'gold', above = 5, below = 6 }")) == end);
    CHECK(must(game.history().bisect("{ currency = 'gold', exactly = 5.0005 }")) == std::nullopt);
}
