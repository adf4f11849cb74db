#include "projections/state/apply.hpp"
#include "projections/state/state_json.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

const std::string mine = R"(
currency = [{ id = "ore" }, { id = "gems" }]
flag = [{ id = "deep" }]
goal = [{ id = "dig", requires = [{ currency = "ore", amount = 1000 }], unlocks = { flags = ["deep"] } }]
)";

void accrue(Play& play, GameTime time, const std::string& currency, Amount amount, const std::string& why = {}) {
    must(play.attempt({.verb = Verb::accrue, .id = currency, .amount = amount, .time = time, .why = why}));
}

}  // namespace

TEST_CASE("income makes one event per currency and second") {
    Play play(mine);
    const Seq start = play.state().seq();
    for (GameTime frame = 0; frame < 180; ++frame) {
        accrue(play, frame * 1000 / 60, "ore", 0.5, "pick");
        accrue(play, frame * 1000 / 60, "ore", 0.5, "drill");
        accrue(play, frame * 1000 / 60, "gems", 0.1, "sieve");
    }
    CHECK(play.state().seq() == start + 6);
    CHECK(play.state().balance("gems") == 18);
    const auto history = play.history().batch;
    CHECK(history.texts[history.events[start].why] == "(several)");
    CHECK(history.texts[history.events[start + 1].why] == "sieve");
}

TEST_CASE("a goal completes in the very frame that meets it, and cuts the run") {
    Play play(mine);
    accrue(play, 10, "ore", 999);
    CHECK_FALSE(play.state().flag("deep"));
    accrue(play, 20, "ore", 1);
    CHECK(play.state().flag("deep"));
    const Seq cut = play.state().seq();
    accrue(play, 30, "ore", 1);
    CHECK(play.state().seq() == cut + 1);
}

TEST_CASE("accruing gives the state that earning gives, and its log replays to it") {
    Dice dice(GENERATE(range(0, 10)));
    Play merged(mine);
    Play plain(mine);
    GameTime time = 0;
    for (int step = 0; step < 400; ++step) {
        Action action{.verb = dice.one_in(25) ? Verb::spend : Verb::accrue,
                      .id = dice.one_in(2) ? "ore" : "gems",
                      .amount = Amount(dice.below(1'000'000'000'000'000'000)).scaled(dice.between(-22, -16)),
                      .time = time += dice.below(40)};
        const bool accepted = merged.attempt(action).ok();
        if (action.verb == Verb::accrue) action.verb = Verb::earn;
        REQUIRE(plain.attempt(action).ok() == accepted);
        REQUIRE(merged.state().digest() == plain.state().digest());
    }
    detail::State replayed;
    must(detail::replay(replayed, merged.history()));
    CHECK(detail::to_json(detail::state_to_node(replayed)) == merged.state().to_json());
    CHECK(merged.state().seq() < plain.state().seq() / 3);
}
