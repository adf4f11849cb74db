// Merged runs that go on past the end of their second.
#include "tests/store/log/small_game.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

/// One gold ten times a second, up to that second.
void idle_until(Save& save, GameTime second) {
    while (save.time() + 100 <= second * 1000) {
        must(save.set_time(save.time() + 100));
        must(save.accrue("gold", 1));
    }
}

}  // namespace

TEST_CASE_METHOD(Orchard, "a run lasts up to a minute while its numbers only rise, by less than 1%") {
    Save save = open(path);
    must(save.earn("gold", 1e6));
    const Seq start = save.state().seq();
    idle_until(save, 119);
    CHECK(save.state().seq() == start + 2);
    const auto next_second = [&] { must(save.set_time(save.time() + 1000)); };
    idle_until(save, 130);
    SECTION("a leap is no part of it") {
        must(save.accrue("gold", 20'000));
        CHECK(save.state().seq() == start + 4);
        next_second();
        must(save.accrue("gold", 1));
        CHECK(save.state().seq() == start + 5);
    }
    SECTION("nor is a frame in which anything falls") {
        const auto frame = must(save.prepare_frame({{Verb::accrue, "gold"}, {Verb::drain, "gold"}}));
        must(save.perform_frame(frame, std::array<Amount, 2>{2, 1}));
        CHECK(save.state().seq() == start + 5);
        next_second();
        must(save.accrue("gold", 1));
        CHECK(save.state().seq() == start + 6);
    }
}

TEST_CASE_METHOD(Orchard, "neither a flush nor a restart shapes a long run") {
    for (const fs::path& where : {path, other}) {
        Save save = open(where);
        must(save.earn("gold", 15'000));
        for (GameTime second = 7; second < 80; second += 7) {
            idle_until(save, second);
            if (where == other) continue;
            must(save.export_to(file));
            must(save.close());
            save = open(where);
            CHECK(must(compare_saves(file, where)).relation == Relation::same);
        }
    }
    check_same(path, other);
    CHECK(must(summarize(path)).seq < 20);
}

TEST_CASE_METHOD(Orchard, "an update takes a long run to be steady between its ends") {
    {
        Save save = open(path);
        must(save.earn("gold", 1e6));
        idle_until(save, 59);
    }
    const Save save = open(path, orchard_with(R"(
[[goal]]
id = "swift"
requires = [{ currency = "gold", amount = 1000195 }, { measure = "time", at_most = "25s" }]
[[goal]]
id = "too_swift"
requires = [{ currency = "gold", amount = 1000195 }, { measure = "time", at_most = "15s" }]
)"));
    REQUIRE(save.migration().goals_gained.size() == 1);
    CHECK(save.migration().goals_gained[0].id == "swift");
    CHECK(save.migration().goals_gained[0].time == 20'000);
}
