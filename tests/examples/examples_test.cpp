#include "examples/apiary/apiary.hpp"
#include "examples/apiary/modes.hpp"
#include "tests/support/testing.hpp"

using namespace waymark;
using namespace waymark::test;

TEST_CASE("the README shows the example that is compiled") {
    const std::string readme = read_bytes("README.md");
    CHECK(mentions(readme, read_bytes("examples/readme/main.cpp")));
    CHECK(mentions(readme, read_bytes("examples/readme/rules.toml")));
}

TEST_CASE("the demo's hour of play has one digest, whatever the compiler and its options") {
    const Scratch scratch;
    demonstrate("examples/apiary", scratch / "save");
    const Save save = must(Save::open(scratch / "save"));
    CHECK(save.state().digest() == "096c77b77092696dbcb203227763f86a");
    CHECK(save.state().completed("lease_moor"));
    CHECK(save.state().completed("early_swarm"));
    CHECK_FALSE(save.state().completed("national_show"));
}

TEST_CASE("the apiary's daily quest pays once a day, and a quick-load keeps the best run") {
    const Scratch scratch;
    Save save = must(Save::open(scratch / "save", Rules::load("examples/apiary/rules-1.0.toml")));
    Apiary game(save);
    for (int day = 1; day <= 2; ++day) {
        for (int i = 0; i < 450; ++i) must(game.gather());
        CHECK(save.state().balance("jelly") == day);
        must(game.frame(Apiary::day));
    }

    CHECK(game.swarm().error().code == ErrorCode::locked);
    CHECK(save.state().stat("best_run") == std::nullopt);
    must(game.quick_save());
    must(save.earn("honey", 1e6));
    must(game.swarm());
    CHECK(game.swarms() == 1);
    must(game.quick_load());
    CHECK(game.swarms() == 0);
    CHECK(save.state().balance("honey") == 910);
    CHECK(save.state().stat("best_run") == Amount(1'000'910));
}

TEST_CASE("offline earnings") {
    constexpr std::int64_t hour = 3'600'000;
    constexpr std::int64_t year = hour * 24 * 365;
    const Scratch scratch;
    const auto launch = [&](std::int64_t wall_clock) {
        Save save = must(Save::open(scratch / "save", Rules::load("examples/apiary/rules-1.0.toml")));
        Apiary game(save);
        if (save.migration().created) must(game.buy("hive"));
        return must(game.pay_for_absence(50 * year + wall_clock));
    };
    CHECK(launch(1'000'000) == 0);

    SECTION("are paid once, and a clock set backwards earns nothing") {
        CHECK(launch(1'060'000) == 60);
        CHECK(launch(1'060'000) == 0);
        CHECK(launch(5'000) == 0);
        CHECK(launch(1'070'000) == 10);
    }
    SECTION("stop at eight hours, and go on when a clock that was a year ahead is corrected") {
        CHECK(launch(year) == 8 * 3600);
        CHECK(launch(year) == 0);
        CHECK(launch(year + 30'000) == 30);
        CHECK(launch(2'000'000) == 0);
        CHECK(launch(2'060'000) == 60);
        CHECK(must(summarize(scratch / "save")).play_time == 8 * hour + 90'000);
    }
    SECTION("go on under a clock that was reset to 1970, and after it is corrected") {
        CHECK(launch(-50 * year) == 0);
        CHECK(launch(-50 * year + 20'000) == 20);
        CHECK(launch(2'000'000) == 8 * 3600);
        CHECK(launch(2'060'000) == 60);
    }
}
