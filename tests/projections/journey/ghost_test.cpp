// The ghost as a game drives it.
#include <functional>
#include <waymark/journey.hpp>

#include "tests/projections/journey/worlds.hpp"

namespace waymark::test {
namespace {

const std::string river = R"(game = { id = 'river', version = '1', win = 'win' }
    world = { start = 'camp' }
    currency = [{ id = 'gold' }]
    knowledge = [{ id = 'rowing', steps = [{ id = 'push' }, { id = 'row' }] }]
    item = [{ id = 'oar' }, { id = 'gem' }]
    place = [{ id = 'camp', items = { oar = 1 }, storage = true }, { id = 'ford' }, { id = 'bridge' }, { id = 'town' }]
    route = [{ from = 'camp', to = 'town', requires = [{ has = 'oar' }], skill = 'rowing' },
             { from = 'camp', to = 'ford' }, { from = 'ford', to = 'bridge' }, { from = 'bridge', to = 'town' }]
    goal = [{ id = 'win', requires = [{ at = 'town' }] }])";

/// Plays as a game would. `world` may carry a step out in its own way, and then reports on it. With `in_worker`, the
/// ghost is passed as text to be planned again.
GhostFrame drive(Play& play, const std::function<StepReport(const GhostStep&)>& world = {}, bool in_worker = false) {
    Ghost ghost = must(Ghost::plan(play.state()));
    const auto follow = [&](StepReport report) {
        if (!in_worker) return ghost.follow(play.state(), report, "locked");
        GhostFrame frame = ghost.track(play.state(), report, "locked");
        if (frame.status != GhostStatus::astray) return frame;
        Ghost copy = must(Ghost::parse(ghost.to_json()));
        CHECK(copy.to_json() == ghost.to_json());
        (void)copy.replan(play.state(), {});
        ghost = must(Ghost::parse(copy.to_json()));
        return ghost.track(play.state());
    };
    GhostFrame frame = follow(StepReport::none);
    for (int steps = 0; frame.current; ++steps) {
        REQUIRE(steps < 1000);
        const StepReport own = world ? world(*frame.current) : StepReport::none;
        if (own == StepReport::none && frame.current->action) must(play.attempt(*frame.current->action));
        frame = follow(own == StepReport::none ? StepReport::done : own);
    }
    return frame;
}

TEST_CASE("a ghost that waits for the game wins on the game's clock, whatever else is recorded") {
    Play play(Rules::load(adventure_file));
    GameTime clock = 0;
    const GhostFrame end = drive(play, [&](const GhostStep&) {
        must(play.attempt(Action{.verb = Verb::set, .id = "frame", .json = "1", .time = clock += 7}));
        return StepReport::none;
    });
    CHECK(end.status == GhostStatus::finished);
    CHECK(!end.disagreement);
    CHECK(play.state().completed("restart"));
    CHECK(play.state().time() == clock);
}

TEST_CASE("a ghost goes round a move that the game refuses, and names it") {
    const bool in_worker = GENERATE(false, true);
    Play play(river);
    const GhostFrame end = drive(
        play, [](const GhostStep& step) { return step.detail.id == "row" ? StepReport::refused : StepReport::none; },
        in_worker);
    CHECK(end.status == GhostStatus::finished);
    CHECK(play.state().visited("ford"));
    const Disagreement first = end.disagreement.value();
    CHECK(std::tuple(first.kind, first.move, first.step.id) == std::tuple(DisagreementKind::refused, 1U, "row"));
    CHECK(first.text == "Move 2, go town: the rules allow it, but the game refused (locked).");
}

TEST_CASE("a ghost is stuck once the game has refused every way") {
    Play play(river);
    const GhostFrame end = drive(play, [](const GhostStep& step) {
        return step.detail.place == "town" ? StepReport::refused : StepReport::none;
    });
    CHECK(end.status == GhostStatus::stuck);
    CHECK(mentions(end.cause, "would not make"));
    CHECK(end.disagreement.value().move == 1);
}

TEST_CASE("a ghost notices steps that lead to nothing, or to something else") {
    const auto [line, kind, what] = GENERATE(table<std::string, DisagreementKind, std::string>(
        {{R"({"do": "tick"})", DisagreementKind::not_made, "place"},
         {R"({"do": "go", "place": "ford"})", DisagreementKind::differs, "place"}}));
    Play play(river);
    const GhostFrame end = drive(play, [&, instead = line](const GhostStep& step) {
        if (step.detail.id != "row") return StepReport::none;
        play.perform({instead});
        return StepReport::done;
    });
    CHECK(end.status == GhostStatus::finished);
    CHECK(end.disagreement.value().kind == kind);
    CHECK(end.disagreement.value().differences.front().what == what);
    CHECK(end.disagreement.value().differences.front().expected == "town");
}

TEST_CASE("a ghost plans again when the player has done something else, which is no disagreement") {
    Play play(river);
    Ghost ghost = must(Ghost::plan(play.state()));
    must(play.attempt(ghost.follow(play.state()).current.value().action.value()));
    CHECK(ghost.follow(play.state(), StepReport::done).current.value().detail.id == "push");

    play.perform({R"({"do": "earn", "currency": "gold", "amount": 1})"});
    CHECK(ghost.track(play.state()).current.value().detail.id == "push");
    play.perform({R"({"do": "go", "place": "ford"})", R"({"do": "go", "place": "bridge"})"});
    CHECK(Ghost(ghost).track(play.state()).status == GhostStatus::astray);

    const GhostFrame frame = ghost.follow(play.state());
    CHECK(frame.current.value().detail.from == "bridge");
    CHECK(!frame.disagreement);
    play.perform({R"({"do": "go", "place": "town"})"});
    CHECK(ghost.follow(play.state()).status == GhostStatus::finished);
}

TEST_CASE("a ghost does not hand out a move that the save shows already") {
    Play play(river);
    Ghost ghost = must(Ghost::plan(play.state()));
    must(play.attempt(ghost.follow(play.state()).current.value().action.value()));
    CHECK(!ghost.follow(play.state()).current.value().action);
    CHECK(ghost.follow(play.state(), StepReport::done).current.value().detail.id == "push");
}

TEST_CASE("text that is not a ghost's is refused") {
    const std::string text = must(Ghost::plan(rules_of(river))).to_json();
    CHECK(!Ghost::parse("{}"));
    CHECK(!Ghost::parse(text.substr(0, text.size() / 2)));
    CHECK(!Ghost::parse(std::string(text).replace(text.find("details"), 1, "x")));
}

}  // namespace
}  // namespace waymark::test
