#include "tests/store/debugger/reported.hpp"

namespace waymark::test {
namespace {

template <class T>
void move_away(T& value) {
    [[maybe_unused]] const T taken = std::move(value);
}

Rules winnable_bank() { return rules_of(with(bank_rules, R"(version = "1")", R"(version = "1", win = "rich")")); }

TEST_CASE("a state without rules answers every question, and gives no hint or ghost") {
    Reported game;
    game.earn("gold", 5);
    GameState state = game.save.state();
    SECTION("from before the first event") { state = must(game.history().state_at(0)); }
    SECTION("moved from") { move_away(state); }
    SECTION("moved from by assignment") {
        GameState other = state;
        [](GameState& to, GameState& from) { to = std::move(from); }(other, state);
        CHECK(other.balance("gold") == 5);
    }

    CHECK(GameState(state).digest() == must(game.history().state_at(0)).digest());
    CHECK(must(detail::parse_json(state.to_json()))["seq"].text == "0");
    CHECK((state.game_id() + state.game_version() + state.place()).empty());
    CHECK(state.balance("gold") == 0);
    CHECK(state.generator("till") == Generator{});
    CHECK(!(state.flag("gems") || state.knows("a") || state.completed("rich") || state.json("a") || state.text("a")));
    CHECK(!(state.visited("a") || state.installed("a") || state.used("a") || state.working("a") || state.number("a")));
    CHECK(state.progress("rich").error().code == ErrorCode::unknown_id);
    CHECK(state.unlocked_by(Kind::generator, "vault").empty());
    CHECK((state.chapters().empty() && state.lying("a").empty() && state.ids(Kind::currency).empty()));
    CHECK(state.name(Kind::goal, "rich") == "rich");

    Guide guide;
    CHECK(guide.hint(state).status == HintStatus::unknown);
    CHECK(guide.hint(game.save.state()).text == "The game has no ending to head for.");
    CHECK(guide.hint(state).text == "The game has not begun.");
    CHECK(Ghost::plan(state).error().code == ErrorCode::invalid_input);
    CHECK(Ghost::plan(state, {.all_items = true, .goal = "rich"}).error().code == ErrorCode::invalid_input);
}

TEST_CASE("rules, a history, a guide and a ghost can be used after a move") {
    Rules rules = winnable_bank();
    move_away(rules);
    CHECK(must(compile(rules)).game_id() == "bank");

    Ghost ghost = must(Ghost::plan(rules));
    REQUIRE(ghost.advance(1000).due.size() == 1);
    move_away(ghost);
    CHECK(ghost.finished());
    CHECK(!ghost.advance(1000).current);

    Reported game;
    History history = game.history();
    move_away(history);
    CHECK(must(history.state_at(history.last_seq())).digest() == game.save.state().digest());

    Guide guide;
    const Hint first = guide.hint(game.save.state());
    move_away(guide);
    CHECK(guide.hint(game.save.state()).text == first.text);
}

TEST_CASE("empty arguments are refused") {
    const Rules nothing = Rules::parse("");
    CHECK(!compile(nothing));
    CHECK(!Ghost::plan(nothing));
    CHECK(!History::open(""));
    CHECK(!last_winnable(""));

    Reported game;
    const History history = game.history();
    CHECK(!preview_migration(game.folder(), nothing));
    CHECK(history.for_each_event({}, nullptr).error().code == ErrorCode::invalid_input);
    CHECK(history.why("").error().code == ErrorCode::unknown_id);
    CHECK(history.bisect("").error().code == ErrorCode::invalid_input);
    CHECK(!history.fork(0, game.scratch / "fork"));
    CHECK(!history.fork(1, ""));
    CHECK(must(history.seq_at(-1)) == 0);
    CHECK(mentions(must(history.diff(0, 0)).lines.back(), "the same"));
    CHECK(mentions(must(history.diff(1, 0)).json, "gold"));
}

}  // namespace
}  // namespace waymark::test
