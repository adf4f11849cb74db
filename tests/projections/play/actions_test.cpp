#include <cmath>

#include "events/limits.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

const std::string bakery = R"(
currency = [{ id = "coins", start = 5 }, { id = "flour" }]
generator = [{ id = "oven" }, { id = "mill", starts_available = false }]
flag = [{ id = "open" }, { id = "shelf_*" }]
knowledge = [{ id = "kneading" }]
)";

}  // namespace

TEST_CASE("a starting balance does not count as earned") {
    Play play(bakery);
    play.perform(
        {R"({"do":"earn","currency":"coins","amount":10})", R"({"do":"spend","currency":"coins","amount":12})"});
    CHECK(play.state().currency("coins") == Currency{3, 10, 12});
}

TEST_CASE("a refused action changes nothing, not even the time") {
    Play play(bakery);
    play.perform({R"({"t":100,"do":"accrue","currency":"flour","amount":1})"});
    const std::string before = play.state().to_json();
    const auto [action, code] = GENERATE(table<Action, ErrorCode>({
        {{.verb = Verb::spend, .id = "coins", .amount = 6}, ErrorCode::insufficient},
        {{.verb = Verb::earn, .id = "coins", .amount = -1}, ErrorCode::invalid_input},
        {{.verb = Verb::accrue, .id = "coins", .amount = std::nan("")}, ErrorCode::invalid_input},
        {{.verb = Verb::earn, .id = "Coins", .amount = 1}, ErrorCode::unknown_id},
        {{.verb = Verb::buy, .id = "oven", .cost = {{"coins", 1}, {"flour", 2}}}, ErrorCode::insufficient},
        {{.verb = Verb::buy, .id = "oven", .cost = {{"coins", 3}, {"coins", 3}}}, ErrorCode::insufficient},
        {{.verb = Verb::buy, .id = "oven", .cost = {{"coins", -3}}}, ErrorCode::invalid_input},
        {{.verb = Verb::buy, .id = "oven", .count = 0}, ErrorCode::invalid_input},
        {{.verb = Verb::buy, .id = "oven", .count = INT64_MAX}, ErrorCode::too_large},
        {{.verb = Verb::buy, .id = "mill"}, ErrorCode::locked},
        {{.verb = Verb::generator, .id = "oven", .owned = -1}, ErrorCode::invalid_input},
        {{.verb = Verb::flag, .id = "shelf"}, ErrorCode::unknown_id},
        {{.verb = Verb::flag, .id = "shelf_\xFF"}, ErrorCode::invalid_input},
        {{.verb = Verb::set, .id = "note", .json = "{"}, ErrorCode::invalid_input},
        {{.verb = Verb::set, .id = "", .json = "1"}, ErrorCode::invalid_input},
        {{.verb = Verb::go, .id = "home"}, ErrorCode::unknown_id},
        {{.verb = Verb::learn, .id = "kneading", .why = std::string(detail::limits::why_bytes + 1, 'x')},
         ErrorCode::too_large},
    }));
    Action later = action;
    later.time = 5000;
    INFO(later.id);
    CHECK(play.attempt(later).error().code == code);
    CHECK(play.state().to_json() == before);
}

TEST_CASE("a refused purchase says how much of each currency is missing") {
    Play play(bakery);
    const Error error = play.attempt(R"({"do":"buy","generator":"oven","cost":{"coins":7.5,"flour":1}})").error();
    REQUIRE(error.missing.size() == 2);
    CHECK(error.missing[0].id == "coins");
    CHECK(error.missing[0].amount == 2.5);
    CHECK(mentions(error.message, "2.5 missing"));
}

TEST_CASE("earning past the largest amount is refused") {
    Play play(bakery);
    const std::string_view huge = R"({"do":"earn","currency":"coins","amount":"9e9000000000000000"})";
    play.perform({huge});
    CHECK(play.attempt(huge).error().code == ErrorCode::too_large);
}

TEST_CASE("setting what is owned leaves the purchased count alone") {
    Play play(bakery);
    play.perform({R"({"do":"buy","generator":"oven","count":3,"cost":{"coins":4}})",
                  R"({"do":"generator","generator":"oven","owned":1,"available":false})"});
    CHECK(play.state().generator("oven") == Generator{1, 3, true, false});
    CHECK(play.state().balance("coins") == 1);
}

TEST_CASE("time never runs backwards") {
    Play play(bakery);
    play.perform({R"({"t":900,"do":"flag","flag":"open"})", R"({"t":20,"do":"learn","knowledge":"kneading"})"});
    CHECK(play.history().batch.events.back().time == 900);
}

TEST_CASE("a family admits any member, and the digest ignores the order they came in") {
    Play one(bakery);
    Play other(bakery);
    one.perform({R"({"do":"flag","flag":"shelf_1"})", R"({"do":"flag","flag":"shelf_2"})"});
    other.perform({R"({"do":"flag","flag":"shelf_3","value":false})", R"({"do":"flag","flag":"shelf_2"})"});
    CHECK(one.state().digest() != other.state().digest());
    other.perform({R"({"do":"flag","flag":"shelf_1"})"});
    CHECK(one.state().digest() == other.state().digest());
    CHECK(one.state().ids(Kind::flag) == std::vector<std::string>{"open", "shelf_1", "shelf_2"});
}

TEST_CASE("values keep every digit, in one spelling") {
    Play play(bakery);
    play.perform({R"({"do":"set","key":"k","value":{"z":[17.0,1.5e400],"a":18446744073709551617}})",
                  R"({"do":"set","key":"name","value":"Zoë \"Z\""})", R"({"do":"set","key":"n","value":-2.50})"});
    CHECK(play.state().json("k") == R"({"a":18446744073709551617,"z":[17,1.5e400]})");
    CHECK(play.state().text("name") == "Zoë \"Z\"");
    CHECK(play.state().number("n") == Amount(-2.5));
    CHECK_FALSE(play.state().number("name"));
    play.perform({R"({"do":"set","key":"k","value":null})"});
    CHECK_FALSE(play.state().json("k"));
}
