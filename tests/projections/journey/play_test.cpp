#include <set>
#include <waymark/journey.hpp>

#include "projections/journey/last_winnable.hpp"
#include "tests/projections/journey/worlds.hpp"
#include "tools/bench/large_world.hpp"

namespace waymark::test {
namespace {

Rules compiled(const std::string& toml) { return must(compile(rules_of(toml))); }

void watch(Play& play, const GhostOptions& options = {}) {
    const Ghost ghost = must(Ghost::plan(play.state(), options));
    for (const GhostMove& move : ghost.moves()) must(play.attempt(move.action));
}

TEST_CASE("a hint names the first thing that the player does not know") {
    Play play(compiled(forge_world));
    Guide guide;
    Hint hint = guide.hint(play.state());
    CHECK(hint.place == "forge");
    CHECK(hint.chapter == "keyed");
    CHECK(hint.steps == std::vector<std::string>{"Load both halves", "Pull the lever"});
    CHECK(hint.next == Action{.verb = Verb::take, .id = "half"});

    play.perform({R"({"do": "go", "place": "forge"})"});
    CHECK(guide.hint(play.state()).topic == HintTopic::skill);

    play.perform({R"({"do": "learn", "knowledge": "forging"})"});
    hint = guide.hint(play.state());
    CHECK(hint.place == "island");
    CHECK(hint.teach.empty());

    watch(play);
    CHECK(guide.hint(play.state()).status == HintStatus::done);
}

TEST_CASE("a hint for a place that is shut names what stands in the way, and the next thing to get") {
    Play play(R"(game = { id = 'g', version = '1', win = 'win' }
        world = { start = 'yard', carrying = { pass = 1, badge = 1 } }
        flag = [{ id = 'bridged' }]
        item = [{ id = 'log' }, { id = 'pass' }, { id = 'badge' }]
        place = [{ id = 'yard' }, { id = 'fort' }]
        route = [{ from = 'yard', to = 'fort', requires = [{ flag = 'bridged' }, { any = [{ has = 'pass' }, { has = 'badge' }] }] }]
        recipe = [{ id = 'fell', gives = { log = 1 } },
                  { id = 'build', name = 'build the bridge', takes = { log = 4 }, unlocks = { flags = ['bridged'] } }]
        goal = [{ id = 'win', name = 'Report for duty', requires = [{ at = 'fort' }] }])");
    Hint hint = Guide().hint(play.state());
    const std::string obstacle = "Go to fort. The way there takes pass. The way is shut. To open it: build the bridge.";
    CHECK(hint.tiers == std::vector<std::string>{"Your goal: Report for duty.", obstacle, "At yard: Get 4 log."});
    CHECK(hint.text == "Get 4 log. Later: " + obstacle);
    CHECK(hint.needs == std::vector<std::string>{"flag:bridged"});
    CHECK(hint.first == Action{.verb = Verb::use, .id = "fell", .count = 4});

    play.perform({R"({"do": "use", "recipe": "fell", "count": 4})", R"({"do": "use", "recipe": "build"})"});
    hint = Guide().hint(play.state());
    CHECK(hint.text == "Go to fort. The way there takes pass.");
    CHECK(hint.needs.empty());
}

TEST_CASE("a hint for a point of no return says so while the player is not ready") {
    Play play(R"(game = { id = 'g', version = '1', win = 'win' }
        world = { start = 'camp' }
        item = [{ id = 'spear' }]
        place = [{ id = 'camp', items = { spear = 1 } }, { id = 'den' }]
        route = [{ from = 'camp', to = 'den', one_way = true }]
        goal = [{ id = 'win', requires = [{ at = 'den' }, { has = 'spear' }] }])");
    CHECK(Guide().hint(play.state()).text == "Take spear. Later: Go to den. You are not ready for it.");
    play.perform({R"({"do": "take", "item": "spear"})"});
    CHECK(Guide().hint(play.state()).text == "Go to den.");
}

TEST_CASE("a hint does not send the player to where they stand") {
    Play play(R"(game = { id = 'g', version = '1', win = 'win' }
        world = { start = 'hall', carrying = { token = 1 } }
        knowledge = [{ id = 'climbing' }]
        item = [{ id = 'token' }, { id = 'gem' }]
        place = [{ id = 'hall' }, { id = 'pit' }]
        route = [{ from = 'hall', to = 'pit', one_way = true },
                 { from = 'pit', to = 'hall', one_way = true, requires = [{ has = 'token' }] },
                 { from = 'pit', to = 'hall', one_way = true, skill = 'climbing' }]
        recipe = [{ id = 'swap', at = ['pit'], takes = { token = 1 }, gives = { gem = 1 } }]
        goal = [{ id = 'win', requires = [{ has = 'gem' }, { at = 'hall' }] }])");
    play.perform({R"({"do": "go", "place": "pit"})", R"({"do": "go", "place": "hall"})"});
    const Hint hint = Guide().hint(play.state());
    CHECK(hint.text == "At pit: Go back to hall. New to you: climbing.");
    CHECK(hint.place == "pit");
}

TEST_CASE("hints name the current chapter and never undo each other, whether or not the guide is kept") {
    const bool is_kept = GENERATE(false, true);
    Play play(must(compile(GENERATE(Rules::load(adventure_file), rules_of(bench::LargeWorld(1).rules())))));
    Guide guide;
    std::set<std::string> seen;
    for (;;) {
        const Hint hint = is_kept ? guide.hint(play.state()) : Guide().hint(play.state());
        if (hint.status == HintStatus::done) break;
        const std::vector<Chapter> chapters = play.state().chapters();
        CHECK(hint.chapter == std::ranges::find(chapters, false, &Chapter::completed)->id);
        must(play.attempt(hint.next.value()));
        REQUIRE(seen.insert(play.state().digest()).second);
        REQUIRE(seen.size() < 200);
    }
}

TEST_CASE("hints lead to a chapter that the win does not need") {
    Play play(R"(game = { id = 'g', version = '1', win = 'win' }
        world = { start = 'a' }
        place = [{ id = 'a', region = 'r' }, { id = 'b', region = 'r' }, { id = 'c', region = 'r' }]
        goal = [{ id = 'sight', chapter = true, requires = [{ at = 'b' }] }, { id = 'win', requires = [{ at = 'c' }] }])");
    const Hint hint = Guide().hint(play.state());
    CHECK(hint.chapter == "sight");
    CHECK(hint.place == "b");
}

TEST_CASE("a player who follows the hints causes no further search") {
    Play play(must(compile(Rules::load(adventure_file))));
    std::atomic<bool> no_searching{false};
    Guide guide({.cancel = &no_searching});
    for (Hint hint = guide.hint(play.state()); hint.status != HintStatus::done; hint = guide.hint(play.state())) {
        no_searching = true;
        must(play.attempt(hint.next.value()));
    }
    CHECK(play.state().chapters_completed() == 6);
    CHECK(Guide({.cancel = &no_searching}).hint(Play(forge_world).state()).status == HintStatus::unknown);
}

TEST_CASE("a begun recipe is all that a hint speaks of, with a warning if it is fatal") {
    Play play(compiled(forge_world));
    play.perform({R"({"do": "take", "item": "half", "count": 2})", R"({"do": "begin", "recipe": "sell"})"});
    Hint hint = Guide().hint(play.state());
    CHECK((hint.status == HintStatus::working && hint.fatal));
    CHECK(hint.next == Action{.verb = Verb::cancel, .id = "sell"});

    play.perform({R"({"do": "go", "place": "forge"})", R"({"do": "begin", "recipe": "forge_key"})"});
    hint = Guide().hint(play.state());
    CHECK((hint.status == HintStatus::working && !hint.fatal));
    CHECK(hint.next == Action{.verb = Verb::use, .id = "forge_key"});
    CHECK(!mentions(hint.text, "island"));
}

TEST_CASE("a stuck player is told the last event from which they could win") {
    Play play(compiled(forge_world));
    play.perform({R"({"do": "take", "item": "half"})", R"({"do": "set", "key": "mood", "value": 1})"});
    const Seq before = play.state().seq();
    play.perform({R"({"do": "use", "recipe": "sell"})", R"({"do": "go", "place": "beach"})"});
    CHECK(Guide().hint(play.state()).status == HintStatus::stuck);
    CHECK(must(detail::journey::last_winnable(play.history(), {})) == before);
}

TEST_CASE("the ghost plays the same at any speed") {
    const Ghost planned = must(Ghost::plan(Rules::load(adventure_file), {.seed = 3}));
    const auto actions_at = [&](GameTime frame_time) {
        Ghost ghost = planned;
        std::vector<Action> actions;
        for (GameTime now = frame_time; !ghost.finished(); now += frame_time) {
            const GhostFrame frame = ghost.advance(frame_time);
            for (const GhostStep& step : frame.due) {
                if (step.end > now || step.end <= now - frame_time) FAIL("a step came early or late");
                if (step.action) actions.push_back(*step.action);
            }
        }
        return actions;
    };
    CHECK(actions_at(16).size() == planned.moves().size());
    CHECK(actions_at(16) == actions_at(480));
    CHECK(actions_at(16) == actions_at(16'000));
    CHECK(Ghost(planned).advance(1250).fraction == 0.25);
}

TEST_CASE("the ghost takes on side goals and items only when asked, and still wins") {
    const auto [options, combs] = GENERATE(std::pair{GhostOptions{}, false}, std::pair{GhostOptions{.seed = 1}, true},
                                           std::pair{GhostOptions{.all_items = true}, true},
                                           std::pair{GhostOptions{.goal = "beachcomber"}, true});
    Play play(compiled(forge_world));
    watch(play, options);
    CHECK(play.state().completed("escape"));
    CHECK(play.state().completed("beachcomber") == combs);
}

TEST_CASE("the ghost brings about what is assumed, as often as it is spent") {
    Play play(R"(game = { id = 'g', version = '1', win = 'win' }
        currency = [{ id = 'gold' }]
        generator = [{ id = 'press' }]
        flag = [{ id = 'seen_*' }]
        item = [{ id = 'brick' }]
        recipe = [{ id = 'buy', takes = { gold = 5 }, gives = { brick = 1 } }]
        [[goal]]
        id = 'win'
        requires = [{ has = 'brick', count = 3 }, { currency = 'gold', amount = 5 }, { generator = 'press', owned = 2 },
                    { currency = 'gold', amount = 40, measure = 'spent' }, { value = 'v', at_least = 1.5 }, { flag = 'seen_it' }])");
    watch(play);
    CHECK(play.state().completed("win"));
}

TEST_CASE("a player whom a rate will bring what they lack is not stuck, and the ghost is not held back by a cap") {
    Play play(R"(game = { id = 'g', version = '1', win = 'win' }
        currency = [{ id = 'gold', max = 3 }]
        recipe = [{ id = 'tip', once = true, gives = { gold = 1 } }]
        goal = [{ id = 'win', requires = [{ currency = 'gold', amount = 5 }] }])");
    Guide guide;
    CHECK(guide.hint(play.state()).status == HintStatus::stuck);
    play.perform({R"({"do": "rate", "currency": "gold", "per_second": 1})"});
    CHECK(guide.hint(play.state()).status == HintStatus::starting);
    watch(play);
    CHECK(play.state().completed("win"));
}

TEST_CASE("a ghost's purpose names the first move that could not be made without it") {
    const Ghost ghost = must(Ghost::plan(rules_of(R"(game = { id = 'g', win = 'win', derive_chapters = false }
        world = { start = 'a', carrying = { coin = 1 } }
        flag = [{ id = 'toll' }, { id = 'fare' }]
        item = [{ id = 'coin' }, { id = 'map' }]
        place = [{ id = 'a', items = { coin = 1, map = 1 } }, { id = 'b' }, { id = 'c' }]
        route = [{ from = 'a', to = 'b', one_way = true }, { from = 'b', to = 'c', requires = [{ flag = 'toll' }] }]
        recipe = [{ id = 'toll', name = 'pay the toll', at = ['b'], takes = { coin = 1 }, unlocks = { flags = ['toll'] } },
                  { id = 'fare', name = 'pay the fare', at = ['c'], takes = { coin = 1 }, unlocks = { flags = ['fare'] } }]
        goal = [{ id = 'win', name = 'Sail away', requires = [{ flag = 'fare' }, { has = 'map' }] }])")));
    std::set<std::string> purposes;
    for (const GhostMove& move : ghost.moves()) {
        CHECK(move.goal == "win");
        purposes.insert(move.purpose);
    }
    CHECK(purposes == std::set<std::string>{"Take coin. Needed for: Pay the fare.", "Take map. Needed for: Sail away.",
                                            "Go to b. Next: Pay the toll.", "Pay the toll. Needed for: Go to c.",
                                            "Go to c. Next: Pay the fare.",
                                            "Pay the fare. That completes: Sail away."});
}

TEST_CASE("the ghost wins a world of four hundred places") {
    Play play(bench::LargeWorld(10).rules());
    watch(play);
    CHECK(play.state().completed("dawn"));
}

}  // namespace
}  // namespace waymark::test
