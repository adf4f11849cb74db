#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

const std::string idle = R"(
currency = [{ id = "gold" }, { id = "energy", max = 5 }, { id = "hay", max = { stat = "barn" } }, { id = "gems", rewind = false }]
stat = [{ id = "barn", combine = "last" }, { id = "steps" }, { id = "speed_*", combine = "last" }]
generator = [{ id = "press", starts_unlocked = false }]
reset = [{ id = "ascend", currencies = ["gold"], stats = ["steps"] }]
)";
const std::string idle_goals = R"(goal = [
  { id = "rich", requires = [{ currency = "gold", amount = 1000 }], unlocks = { generators = ["press"] } },
  { id = "richer", requires = [{ goal = "rich" }, { currency = "gold", amount = 500 }, { measure = "time", at_least = "1m" }] },
  { id = "overtake", requires = [{ stat = "speed_me", above = { stat = "speed_rival" } }] },
])";
constexpr std::string_view mine_gold = R"({"do":"rate","currency":"gold","per_second":12.5,"why":"mines"})";

void tick_to(Play& play, GameTime time) { must(play.attempt({.verb = Verb::tick, .time = time})); }

}  // namespace

TEST_CASE("eight hours away are one tick, with each goal at its moment") {
    Play play(idle + idle_goals);
    play.perform({mine_gold});
    CHECK(play.state().time_until("gold", 100) == 8000);
    CHECK(play.state().time_until("gems", 1) == std::nullopt);
    CHECK(play.state().time_until_next_goal() == 80'000);
    CHECK(play.state().progress("richer")->time_until == 80'000);
    CHECK(play.state().progress("overtake")->time_until == std::nullopt);
    CHECK(mentions(play.state().to_json(), R"("rates":{"currencies":{"gold":"12.5"},"stats":{}})"));

    const Seq start = play.state().seq();
    tick_to(play, 28'800'000);
    CHECK(play.state().currency("gold") == Currency{360'000, 360'000, 0});
    CHECK(play.history().batch.events[start + 1].type == detail::EventType::goal_completed);
    CHECK(play.history().batch.events[start + 1].time == 80'000);

    const Seq later = play.state().seq();
    for (GameTime hour = 9; hour < 100; ++hour) {
        tick_to(play, hour * 3'600'000);
        play.perform({mine_gold});
    }
    CHECK(play.state().seq() == later);

    play.perform({R"({"do":"spend","currency":"gold","amount":1})"});
    const detail::EventBatch batch = play.history().batch;
    CHECK(batch.events[later].type == detail::EventType::earned_steadily);
    CHECK(batch.texts[batch.events[later].why] == "mines");
}

TEST_CASE("an action counts the goals on the way to its time, and takes them back if it is refused") {
    Play play(idle + idle_goals);
    play.perform({mine_gold});
    const std::string before = play.state().to_json();
    CHECK(play.attempt(R"({"t":90000,"do":"buy","generator":"press","cost":{"gold":5000}})").error().code ==
          ErrorCode::insufficient);
    CHECK(play.state().to_json() == before);
    play.perform({R"({"t":90000,"do":"buy","generator":"press","cost":{"gold":1000}})"});
    CHECK(play.state().balance("gold") == 125);
}

TEST_CASE("a bad rate is refused and changes nothing") {
    Play play(idle);
    const std::string before = play.state().to_json();
    CHECK(mentions(play.attempt({Verb::rate, "gold", Amount(1) / 0}).error().message, "not a finite number"));
    CHECK(mentions(play.attempt(R"({"do":"rate","stat":"barn","per_second":1})").error().message, "only a sum"));
    CHECK(play.attempt(R"({"do":"rate","currency":"gold","per_second":"1e8999999999999999"})").error().code ==
          ErrorCode::too_large);
    CHECK(play.attempt(R"({"do":"rate","currency":"gol","per_second":0})").error().code == ErrorCode::unknown_id);
    CHECK(play.attempt(R"({"do":"balance","currency":"gold","amount":-1})").error().code == ErrorCode::invalid_input);
    CHECK_FALSE(Action::parse(R"({"do":"rate","currency":"gold","stat":"steps","per_second":1})"));
    CHECK_FALSE(Action::parse(R"({"do":"rate","currency":"gold"})"));
    CHECK(play.state().to_json() == before);
    const Action of_stat{Verb::stat_rate, "steps", 2};
    CHECK(of_stat.to_json() == R"({"do":"rate","stat":"steps","per_second":2})");
    CHECK(must(Action::parse(of_stat.to_json())) == of_stat);
}

TEST_CASE("a cap holds back rates and earnings, and nothing else") {
    Play play(idle + "recipe = [{ id = 'potion', gives = { energy = 4 } }]");
    play.perform({R"({"do":"rate","currency":"energy","per_second":1})",
                  R"({"do":"rate","currency":"hay","per_second":1})",
                  R"({"t":60000,"do":"earn","currency":"energy","amount":2})"});
    CHECK(play.state().currency("energy") == Currency{5, 5, 0});
    CHECK(play.state().time_until("energy", 6) == std::nullopt);
    CHECK(play.state().balance("hay") == 60);

    play.perform({R"({"do":"use","recipe":"potion"})", R"({"do":"note","stat":"barn","amount":70})",
                  R"({"t":120000,"do":"tick"})"});
    CHECK(play.state().balance("energy") == 9);
    CHECK(play.state().balance("hay") == 70);
    CHECK(play.state().cap("hay") == 70);
    play.perform({R"({"do":"spend","currency":"energy","amount":8})", R"({"t":122500,"do":"tick"})"});
    CHECK(play.state().balance("energy") == 3.5);

    const Migrator gift{"gift", [](const MigratorContext&) { return std::vector<Action>{{Verb::earn, "energy", 10}}; }};
    must(play.adopt(rules_of(idle), {.migrators = {gift}}));
    CHECK(play.state().balance("energy") == 13.5);
}

TEST_CASE("a rewind restores rates, and leaves those of what survives it") {
    Play play(idle);
    play.perform({mine_gold, R"({"t":4000,"do":"checkpoint","name":"quick"})"});
    const std::string digest = play.state().digest();
    play.perform({R"({"t":5000,"do":"reset","reset":"ascend"})", R"({"t":9000,"do":"rewind","name":"quick"})"});
    CHECK(play.state().digest() == digest);
    play.perform({R"({"do":"rate","currency":"gems","per_second":1})", R"({"t":10000,"do":"rewind","name":"quick"})"});
    tick_to(play, 12'000);
    CHECK(play.state().balance("gold") == 75);
    CHECK(play.state().balance("gems") == 3);
}

TEST_CASE("an update moves a rate's cap, and pauses the rate of what it removes") {
    Play play(idle);
    play.perform({mine_gold, R"({"do":"rate","stat":"steps","per_second":1})", R"({"t":2000,"do":"tick"})"});
    play.adopt("stat = [{ id = 'steps', combine = 'max' }]");
    tick_to(play, 60'000);
    CHECK(play.state().balance("gold") == 25);
    CHECK(play.state().stat("steps") == 2);
    play.adopt("currency = [{ id = 'coins', was = ['gold'], max = 100 }]");
    tick_to(play, 62'000);
    CHECK(play.state().balance("coins") == 50);
    tick_to(play, 99'000);
    const auto report = play.adopt(
        "currency = [{ id = 'coins' }]\ngoal = [{ id = 'g', requires = { currency = 'coins', amount = 75 } }]");
    CHECK(report.goals_gained.at(0).time == 64'000);
    CHECK(play.state().balance("coins") == 100);
}

TEST_CASE("numbers that rise together cost nothing, however long they do") {
    Play play(idle + "goal = [{ id = 'g', requires = [{ currency = 'gold', above = { stat = 'steps' } }] }]");
    play.perform({mine_gold, R"({"do":"rate","stat":"steps","per_second":12.5})"});
    tick_to(play, (GameTime{1} << 53) - 1);
    CHECK_FALSE(play.state().completed("g"));
}

TEST_CASE("a group of merged calls is judged whole, and merges") {
    const bool has_rate = GENERATE(false, true);
    Play play(idle + idle_goals);
    if (has_rate) play.perform({mine_gold});
    const Seq start = play.state().seq();
    for (GameTime frame = 1; frame <= 600; ++frame) {
        must(play.attempt({.verb = Verb::group,
                           .time = frame * 16,
                           .actions = {{Verb::track, "speed_me", 10 * frame},
                                       {Verb::track, "speed_rival", 10 * frame + 1},
                                       {Verb::balance, "hay", frame},
                                       {Verb::accrue, "gold", 1}}}));
    }
    CHECK(play.state().seq() == start + Seq{4} * 10);
    CHECK(play.state().currency("hay") == Currency{600, 600, 0});
    CHECK(play.state().balance("gold") == (has_rate ? 720 : 600));
    CHECK_FALSE(play.state().completed("overtake"));
    CHECK(play.adopt(idle +
                     "goal = [{ id = 'again', requires = [{ stat = 'speed_me', above = { stat = 'speed_rival' } }] }]")
              .goals_gained.empty());
}

TEST_CASE("a migration does not take a balance to have risen while merged calls held it down") {
    Play play(idle);
    play.perform({mine_gold});
    for (GameTime time = 80; time < 5000; time += 80)
        must(play.attempt({.verb = Verb::drain, .id = "gold", .amount = 1, .time = time}));
    CHECK(
        play.adopt(idle + "goal = [{ id = 'g', requires = { currency = 'gold', amount = 2 } }]").goals_gained.empty());
}
