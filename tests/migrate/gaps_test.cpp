// Judging a history that has lost some of its events.
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

const std::string content = R"(currency = [{ id = 'gold' }, { id = 'gems' }]
    generator = [{ id = 'press' }]
    stat = [{ id = 'kills_*' }, { id = 'fastest', combine = 'min' }]
)";

std::string with_goal(const std::string& fields, const std::string& reopened = "") {
    return content + "reset = [{ id = 'ascend', goals = [" + reopened + "] }]\ngoal = [{ id = 'g', " + fields + " }]";
}

std::string without_goal() { return content + "reset = [{ id = 'ascend' }]"; }

/// Plays these lines, and loses their events.
void lose(Play& play, std::initializer_list<std::string_view> lines) {
    const Seq first = play.folded().seq + 1;
    play.perform(lines);
    play.gap = {first, play.folded().seq};
}

constexpr std::string_view earn = R"({"do":"earn","currency":"gold","amount":100})";
constexpr std::string_view spend = R"({"do":"spend","currency":"gold","amount":100})";
constexpr std::string_view ascend = R"({"do":"reset","reset":"ascend"})";
constexpr std::string_view buy = R"({"do":"buy","generator":"press","cost":{}})";

}  // namespace

TEST_CASE("an unknown count completes no goal, and has a value again once its reset is done") {
    const std::string condition =
        GENERATE("{ generator = 'press', measure = 'purchased', since = 'ascend', exactly = 0 }",
                 "{ not = { generator = 'press', measure = 'purchased', since = 'ascend', at_least = 1 } }",
                 "{ of = [{ stat = 'kills_*', since = 'ascend', above = 0 }], exactly = 0 }",
                 "{ stat = 'kills_*', since = 'ascend', at_most = 0 }",
                 "{ not = { stat = 'fastest', since = 'ascend', below = 5 } }",
                 "{ measure = 'time', since = 'ascend', below = 1000 }");
    const std::string rules =
        with_goal("gives = { gems = 5 }, requires = [{ currency = 'gold', amount = 100 }, " + condition + "]");
    Play play(without_goal());
    lose(play, {ascend, buy, R"({"do":"note","stat":"kills_orc"})", R"({"t":5000,"do":"note","stat":"fastest"})"});
    play.perform({earn});
    play.adopt(rules);
    play.perform({earn, R"({"do":"track","stat":"fastest","amount":9})", R"({"do":"checkpoint","name":"quick"})"});
    CHECK(play.state().balance("gems") == 0);
    play.perform({ascend});
    CHECK(play.state().balance("gems") == 5);
    play.perform({R"({"do":"rewind","name":"quick"})", earn});
    CHECK_FALSE(play.state().completed("g"));
}

TEST_CASE("a rewind into a gap, to before a count was kept, does not pass for a count of nothing") {
    const auto rules = [](const std::string& gold) {
        return with_goal("requires = [{ currency = 'gold', amount = " + gold +
                         " }, { currency = 'gold', measure = 'earned', since = 'ascend', at_most = 50 }]");
    };
    Play play(without_goal());
    play.perform({earn});
    const Seq target = play.folded().seq;
    play.adopt(rules("1000"));
    const Gap gap{target, play.folded().seq};
    must(play.attempt({.verb = Verb::rewind, .seq = target}));
    play.gap = gap;
    play.adopt(rules("100"));
    CHECK_FALSE(play.state().completed("g"));
}

TEST_CASE("a goal is granted on what the history proves, on either side of a gap") {
    const std::string rich = "requires = { currency = 'gold', amount = 100 }";
    Play play(without_goal());
    SECTION("before it, unless a reset in it could have reopened the goal") {
        play.perform({earn, spend});
        lose(play, {buy});
        const bool is_listed = GENERATE(false, true);
        play.adopt(with_goal(rich, is_listed ? "'g'" : ""));
        CHECK(play.state().completed("g") != is_listed);
    }
    SECTION("before it, unless a rewind in it could have abandoned that play") {
        play.perform({earn, spend});
        lose(play, {R"({"do":"rewind","seq":1})"});
        const bool survives = GENERATE(false, true);
        play.adopt(with_goal(rich + (survives ? ", rewind = false" : "")));
        CHECK(play.state().completed("g") == survives);
    }
    SECTION("after it, unless a rewind went back into it") {
        lose(play, {buy, buy});
        play.perform({earn, spend});
        const bool rewinds = GENERATE(false, true);
        if (rewinds) must(play.attempt({.verb = Verb::rewind, .seq = play.gap.first}));
        play.adopt(with_goal(rich));
        CHECK(play.state().completed("g") != rewinds);
    }
}

TEST_CASE("what was completed in a gap is not taken back, nor paid again") {
    const auto rules = [](const std::string& gold) {
        return with_goal("gives = { gems = 5 }, requires = { currency = 'gold', amount = " + gold + " }");
    };
    Play play(rules("100"));
    lose(play, {earn, spend});
    play.adopt(rules("200"));
    CHECK(play.state().completed("g"));

    const Gap gap = std::exchange(play.gap, {});
    CHECK(play.adopt(rules("200")).goals_lost.size() == 1);
    play.gap = gap;
    play.adopt(rules("300"));
    CHECK_FALSE(play.state().completed("g"));
    play.perform({earn, earn, earn});
    CHECK(play.state().completed("g"));
    CHECK(play.state().balance("gems") == 5);
}

TEST_CASE("a completion in a gap grants no goal that asks for something else") {
    const std::string rich = "requires = { currency = 'gold', amount = 100 }";
    Play play(with_goal(rich, "'g'"));
    lose(play, {earn, spend});
    play.perform({ascend});
    const bool is_changed = GENERATE(false, true);
    play.adopt(with_goal(is_changed ? "requires = { currency = 'gold', amount = 500 }" : rich));
    CHECK(play.state().completed("g") != is_changed);
}

TEST_CASE("a mended history is judged again, once, also for a moment before the mending") {
    const std::string rules = with_goal("requires = { resets = 'ascend', at_least = 3 }");
    Play play(without_goal());
    play.perform({ascend});
    lose(play, {ascend, ascend});
    play.adopt(rules);
    play.perform({R"({"do":"checkpoint","name":"quick"})"});
    CHECK_FALSE(play.state().completed("g"));
    CHECK_FALSE(play.adopt(rules).changed);

    SECTION("until then, the resets that can be seen count") {
        play.perform({ascend, ascend});
        CHECK(play.state().completed("g"));
    }
    SECTION("afterwards all do") {
        play.gap = {};
        CHECK(play.adopt(rules).goals_gained.size() == 1);
        CHECK_FALSE(play.adopt(rules).changed);
        play.perform({R"({"do":"rewind","name":"quick"})"});
        CHECK(play.state().completed("g"));
    }
}

TEST_CASE("a migrator's gift in a gap is not given twice") {
    const Rules rules = rules_of("currency = [{ id = 'gold' }, { id = 'gems', rewind = false }]");
    const Migrator gift{"gift", [](const MigratorContext&) {
                            return std::vector<Action>{{Verb::earn, "gems", 5}, {Verb::earn, "gold", 7}};
                        }};
    Play play(rules);
    const Seq start = play.folded().seq;
    must(play.adopt(rules, {.migrators = {gift}}));
    play.gap = {start + 1, play.folded().seq};
    must(play.attempt({.verb = Verb::rewind, .seq = start}));
    CHECK(play.state().balance("gems") == 5);
    CHECK(play.state().balance("gold") == 7);
}
