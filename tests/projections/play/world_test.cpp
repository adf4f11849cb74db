#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

const std::string harbour = R"(
world = { start = "quay", carrying = { lamp = 1 }, capacity = 2, skill = "walking" }
currency = [{ id = "coins", start = 5 }]
flag = [{ id = "smith" }]
knowledge = [{ id = "walking" }, { id = "rowing" }, { id = "swimming" }, { id = "wiring" }, { id = "forging" }]
item = [
  { id = "lamp", installable = true, slot = "hat", skill = "wiring" },
  { id = "torch", installable = true, slot = "hat", requires = [{ flag = "smith" }] },
  { id = "ore" }, { id = "oar" },
]
place = [
  { id = "quay", region = "town", storage = true, items = { ore = 3, torch = 1 } },
  { id = "forge", region = "town" },
  { id = "cave", region = "town", requires = [{ installed = "lamp" }] },
  { id = "isle" },
]
route = [
  { id = "boat", from = "quay", to = "isle", requires = [{ has = "oar" }], skill = "rowing" },
  { id = "dive", from = "quay", to = "isle", one_way = true, skill = "swimming" },
]
recipe = [
  { id = "oar", at = ["forge"], takes = { ore = 1, coins = 2 }, gives = { oar = 1 }, unlocks = { flags = ["smith"] }, once = true, skill = "forging" },
  { id = "melt", takes = { lamp = 1 }, gives = { coins = 1 } },
]
)";

struct Harbour : Play {
    Harbour() : Play(harbour) {}
    void does(Verb verb, const std::string& id) { must(attempt({verb, id})); }
    Status force(Verb verb, const std::string& id, std::int64_t count = 1) {
        return attempt({.verb = verb, .id = id, .count = count, .force = true});
    }
    ErrorCode refusal(Verb verb, const std::string& id) {
        const std::string before = state().to_json();
        const Status status = attempt({verb, id});
        REQUIRE_FALSE(status);
        CHECK(state().to_json() == before);
        return status.error().code;
    }
};

}  // namespace

TEST_CASE_METHOD(Harbour, "going takes a region or the first open route, and teaches its skill") {
    CHECK(state().visited("quay"));
    CHECK(refusal(Verb::go, "quay") == ErrorCode::not_allowed);
    CHECK(refusal(Verb::go, "cave") == ErrorCode::locked);
    CHECK(attempt({.verb = Verb::go, .id = "isle", .via = "boat"}).error().code == ErrorCode::locked);
    does(Verb::go, "forge");
    CHECK(state().knows("walking"));
    CHECK(refusal(Verb::go, "isle") == ErrorCode::not_allowed);
    does(Verb::go, "quay");
    does(Verb::go, "isle");
    CHECK(state().knows("swimming"));
    CHECK_FALSE(state().knows("rowing"));
    CHECK(refusal(Verb::go, "quay") == ErrorCode::locked);
}

TEST_CASE_METHOD(Harbour, "capacity counts carried items, and refuses only what adds to an overload") {
    does(Verb::take, "ore");
    CHECK(refusal(Verb::take, "ore") == ErrorCode::not_allowed);
    does(Verb::install, "lamp");
    does(Verb::take, "ore");
    CHECK(refusal(Verb::uninstall, "lamp") == ErrorCode::not_allowed);
    must(force(Verb::take, "ore"));
    does(Verb::go, "forge");
    does(Verb::use, "oar");
    CHECK(state().carried("ore") == 2);
    CHECK(refusal(Verb::drop, "ore") == ErrorCode::not_allowed);
}

TEST_CASE_METHOD(Harbour, "an installed copy fills its slot, and cannot be dropped or consumed") {
    does(Verb::take, "torch");
    CHECK(refusal(Verb::install, "torch") == ErrorCode::locked);
    does(Verb::install, "lamp");
    CHECK(state().knows("wiring"));
    CHECK(force(Verb::install, "torch").error().code == ErrorCode::not_allowed);
    CHECK(refusal(Verb::drop, "lamp") == ErrorCode::insufficient);
    CHECK(refusal(Verb::use, "melt") == ErrorCode::insufficient);
    does(Verb::uninstall, "lamp");
    does(Verb::use, "melt");
    CHECK(state().currency("coins") == Currency{6, 1, 0});
}

TEST_CASE_METHOD(Harbour, "a recipe exchanges, unlocks and teaches, and leaving cancels one that was begun") {
    does(Verb::take, "ore");
    CHECK(refusal(Verb::use, "oar") == ErrorCode::not_allowed);
    does(Verb::go, "forge");
    does(Verb::begin, "oar");
    CHECK(state().working("oar"));
    CHECK(state().carried("ore") == 1);
    does(Verb::go, "quay");
    CHECK(refusal(Verb::cancel, "oar") == ErrorCode::not_allowed);
    does(Verb::go, "forge");
    does(Verb::begin, "oar");
    does(Verb::use, "oar");
    CHECK(state().currency("coins") == Currency{3, 0, 2});
    CHECK((state().used("oar") && state().flag("smith") && state().knows("forging") && !state().working("oar")));
}

TEST_CASE_METHOD(Harbour, "force skips the checks, but conjures, repeats and teaches nothing") {
    must(force(Verb::go, "cave"));
    CHECK(force(Verb::use, "oar").error().code == ErrorCode::insufficient);
    CHECK(force(Verb::take, "ore", 4).error().missing.at(0).amount == 1);
    must(force(Verb::take, "ore", 3));
    must(force(Verb::use, "oar"));
    CHECK(force(Verb::use, "oar").error().code == ErrorCode::not_allowed);
    must(force(Verb::drop, "ore"));
    CHECK(state().lying("cave").at("ore") == 1);
    CHECK_FALSE(state().lying("quay").contains("ore"));
    CHECK_FALSE((state().knows("walking") || state().knows("forging")));
}

TEST_CASE_METHOD(Harbour, "loot appears and vanishes anywhere, within the capacity") {
    does(Verb::go, "isle");
    does(Verb::give, "oar");
    CHECK(state().carried("oar") == 1);
    CHECK(refusal(Verb::give, "ore") == ErrorCode::not_allowed);
    must(force(Verb::give, "ore", 3));
    CHECK(force(Verb::lose, "ore", 4).error().missing.at(0).amount == 1);
    must(force(Verb::lose, "ore", 3));
    CHECK(state().carried("ore") == 0);
    CHECK(state().lying("quay").at("ore") == 3);
    does(Verb::install, "lamp");
    CHECK(refusal(Verb::lose, "lamp") == ErrorCode::insufficient);
    CHECK(force(Verb::give, "ore", 0).error().code == ErrorCode::invalid_input);
    CHECK(refusal(Verb::give, "ores") == ErrorCode::unknown_id);
}

TEST_CASE("a goal on loot is not met by a recipe that gives the same item") {
    Play play(R"(
item = [{ id = "gem" }]
recipe = [{ id = "dig", gives = { gem = 5 } }]
goal = [{ id = "haul", on = { do = "give", item = "gem", at_least = 2 } }]
)");
    must(play.attempt({Verb::use, "dig"}));
    must(play.attempt({Verb::give, "gem"}));
    CHECK_FALSE(play.state().completed("haul"));
    must(play.attempt({.verb = Verb::give, .id = "gem", .count = 2}));
    CHECK(play.state().completed("haul"));
}
