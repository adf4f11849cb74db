#include <waymark/safekeeping.hpp>

#include "tests/store/workshop.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

constexpr GameTime an_hour = 3'600'000;

}  // namespace

TEST_CASE_METHOD(Workshop, "moving the clock earns, completes goals and tells of each currency once") {
    Save save = open();
    std::vector<std::string> heard;
    save.on_currency([&](const CurrencyChange& change) { heard.push_back(change.now.balance.to_string()); },
                     Hear::from_now);
    save.on_goal([&](const Toggle& goal) { heard.push_back(goal.id); });
    must(save.set_rate("wood", 2));
    must(save.set_time(500));
    must(save.set_time(500));
    must(save.set_time(an_hour));
    CHECK(heard == std::vector<std::string>{"1", "7200", "saw"});
    CHECK(save.read(Measure::balance, must(save.handle(Kind::currency, "wood"))) == 7200);
    CHECK(save.set_time(GameTime{1} << 53).error().code == ErrorCode::too_large);

    must(save.accrue("wood", 0.5));
    must(save.set_time(an_hour + 250));
    const std::string state = save.state().to_json();
    must(save.close());
    CHECK(must(verify(folder)).ok());
    Save again = open();
    CHECK(again.state().to_json() == state);
    must(again.set_time(an_hour + 1000));
    CHECK(again.state().balance("wood") == 7202.5);
}

TEST_CASE_METHOD(Workshop, "an export that was only idled in is ahead, and no fork") {
    Save save = open();
    must(save.set_rate("wood", 0.001));
    must(save.set_time(1500));
    must(save.export_to(scratch / "early"));
    must(save.set_time(an_hour));
    must(save.close());
    CHECK(must(compare_saves(scratch / "early", folder)).relation == Relation::file_behind);
}

TEST_CASE_METHOD(Workshop, "a prepared frame is judged whole, and its drain stops at 0") {
    Save save = open();
    const PreparedFrame frame = must(save.prepare_frame({{Verb::accrue, "wood"}, {Verb::drain, "wood"}}));
    const Seq start = save.state().seq();
    for (int count = 0; count < 50; ++count) must(save.perform_frame(frame, std::array<Amount, 2>{60, 100}, 16));
    CHECK(save.state().currency("wood") == Currency{0, 3000, 3000});
    CHECK_FALSE(save.state().completed("saw"));
    CHECK(save.state().seq() == start + 2);
    CHECK(save.time() == 800);

    const std::string before = save.state().to_json();
    CHECK_FALSE(save.perform_frame(frame, std::array<Amount, 2>{60, -1}, 16));
    CHECK_FALSE(save.perform_frame(frame, std::array<Amount, 1>{60}, 16));
    CHECK_FALSE(save.prepare_frame({{Verb::earn, "wood"}}));
    CHECK(save.prepare_frame({{Verb::accrue, "wod"}}).error().code == ErrorCode::unknown_id);
    CHECK(save.state().to_json() == before);
    must(save.close());
    CHECK(open().state().to_json() == before);
}

TEST_CASE_METHOD(Workshop, "time away is given once, whatever the wall clock does") {
    constexpr std::int64_t noon = 1'800'000'000'000;
    const auto visit = [&](std::int64_t wall_clock, bool crashes = false) {
        Save save = open();
        const GameTime away = must(save.time_away(wall_clock, 8 * an_hour));
        must(save.set_time(save.time() + (crashes ? 0 : away)));
        must(save.tick());
        return away;
    };
    CHECK(visit(noon) == 0);
    CHECK(visit(noon + an_hour, true) == an_hour);
    CHECK(visit(noon + an_hour) == an_hour);
    CHECK(visit(noon) == 0);
    CHECK(visit(noon + an_hour) == 0);
    CHECK(visit(noon + 1000 * an_hour) == 8 * an_hour);
    CHECK(visit(noon + 2 * an_hour) == 0);
    CHECK(visit(noon + 3 * an_hour) == an_hour);
    CHECK_FALSE(open().time_away(INT64_MIN, an_hour));
}
