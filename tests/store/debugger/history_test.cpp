#include <random>

#include "store/debugger/event_reader.hpp"
#include "store/debugger/moment.hpp"
#include "tests/store/debugger/reported.hpp"

namespace waymark::test {
namespace {

const std::string gold_as_coins =
    with(with(bank_rules, "\"gold\"", "\"coins\""), R"(id = "coins")", R"(id = "coins", was = ["gold"])");

std::string listed(const History& history, const EventFilter& filter) {
    std::string text;
    must(history.for_each_event(filter, [&](const PastEvent& event) {
        text += std::string(event.id) + " " + event.amount.to_string() + ";";
        return true;
    }));
    return text;
}

TEST_CASE("a moment is an event's number or a game time") {
    using detail::Moment;
    CHECK(must(Moment::parse("120")).scale == Moment::Scale::event);
    const std::map<std::string, GameTime> times{{"1500ms", 1500},    {"1.5s", 1500},   {"1h30m", 5'400'000},
                                                {"2d", 172'800'000}, {"1:30", 90'000}, {"100:02:03.450", 360'123'450}};
    for (const auto& [text, time] : times) {
        CHECK(must(Moment::parse(text)).scale == Moment::Scale::time);
        CHECK(must(Moment::parse(text)).position == time);
    }
    for (const char* bad :
         {"", "-1", "1.5", "5x", "s", "1h30", "1:", "1:75", "1:2:3:4", "99999999999999999999", "1e9d"}) {
        CAPTURE(bad);
        CHECK(!Moment::parse(bad));
    }
}

TEST_CASE("any moment, by event or time, and any fork of it, is the state that the game had") {
    Reported game;
    std::mt19937 random(7);
    std::vector<GameState> moments;
    for (int step = 1; step <= 150'000; ++step) {
        game.save.set_time(GameTime{step} * 10);
        game.earn(random() % 2 == 0 ? "gold" : "gems", random() % 9);
        if (random() % 500 == 0) must(game.save.reset("crash"));
        if (step % 29'989 == 0) moments.push_back(game.save.state());
    }
    const History history = game.history();

    for (const GameState& moment : moments) {
        CHECK(must(history.seq_at(moment.time() + 9)) == moment.seq());
        CHECK(must(history.state_at(moment.seq())).to_json() == moment.to_json());
    }
    must(history.fork(moments[1].seq(), game.scratch / "fork"));
    Save fork = must(Save::open(game.scratch / "fork", rules_of(bank_rules)));
    CHECK(fork.state().to_json() == moments[1].to_json());
    CHECK(fork.earn("gold", 1).ok());
}

TEST_CASE("a moment past the end says how long the history is") {
    Reported game;
    const auto state = game.history().state_at(game.seq() + 1);
    REQUIRE(!state);
    CHECK(state.error().code == ErrorCode::not_found);
    CHECK(mentions(state.error().message, "has " + std::to_string(game.seq()) + " events"));
}

TEST_CASE("a fork overwrites nothing and never lands inside its source") {
    Reported game;
    const History history = game.history();
    must(history.fork(1, game.scratch / "fork"));

    CHECK(!history.fork(1, game.scratch / "fork"));
    CHECK(!history.fork(1, game.folder() / "inner"));
    CHECK(!history.fork(0, game.scratch / "empty"));
    CHECK(!history.fork(game.seq() + 1, game.scratch / "late"));
    CHECK(!std::filesystem::exists(game.folder() / "inner"));
}

TEST_CASE("events keep the ids of their time, and a filter follows a thing through its renames") {
    Reported game;
    game.earn("gold", 1, "daily gift");
    game.earn("gems", 2);
    game.update(gold_as_coins);
    const Seq last = game.earn("coins", 3);
    const History history = game.history();

    CHECK(listed(history, {.types = {"earned"}, .ids = {"coins"}}) == "gold 1;coins 3;");
    CHECK(listed(history, {.types = {"earned"}, .ids = {"currency:gold"}}) == "gold 1;coins 3;");
    CHECK(listed(history, {.why = "gift"}) == "gold 1;");
    CHECK(listed(history, {.from = last, .to = last}) == "coins 3;");
    CHECK(!history.for_each_event({.types = {"earn"}}, {}));
    CHECK(!history.for_each_event({.ids = {"silver"}}, {}));
}

TEST_CASE("following a game tells each event once, although its open run is replaced") {
    Reported game;
    std::optional<detail::EventReader> reader;
    std::string followed;
    const auto poll = [&] {
        must(game.save.flush());
        const auto archive = must(detail::Archive::open(game.folder()));
        if (!reader) reader = must(detail::EventReader::start(*archive, {}));
        must(reader->read(*archive, archive->sealed_seq(), [&](const detail::DecodedEvent& decoded) {
            followed += std::string(decoded.past.id) + " " + decoded.past.amount.to_string() + ";";
            return true;
        }));
    };
    for (int frame = 0; frame < 16; ++frame) {
        game.save.set_time(GameTime{frame} * 300);
        must(game.save.accrue(frame % 3 == 0 ? "gems" : "gold", 15));
        poll();
    }
    game.spend("gold", 1);
    poll();

    CHECK(mentions(followed, "vault"));
    CHECK(followed == listed(game.history(), {}));
}

TEST_CASE("bisect finds a condition that held only briefly, and where it stopped") {
    Reported game;
    game.earn("gold", 5);
    const Seq rose = game.earn("gold", 60);
    const Seq fell = game.spend("gold", 60);
    const Seq rose_again = game.earn("gold", 70);
    game.spend("gold", 70);
    game.update(gold_as_coins);
    const History history = game.history();
    const char* fifty = R"({ currency = "coins", amount = 50 })";

    CHECK(must(history.bisect(fifty)) == rose);
    CHECK(must(history.bisect(fifty, {.stopped = true})) == fell);
    CHECK(must(history.bisect(fifty, {.after = rose})) == rose_again);
    CHECK(must(history.bisect(R"({"currency": "gold", "amount": 100, "measure": "earned"})")) == rose_again);
    CHECK(must(history.bisect(R"(any = [{ flag = "chest_4" }, { currency = "coins", amount = 70 }])")) == rose_again);
    CHECK(!must(history.bisect(R"([{ currency = "coins", amount = 1 }, { goal = "rich" }])")));
}

TEST_CASE("bisect refuses a condition that it cannot read whole") {
    Reported game;
    const History history = game.history();
    for (const char* bad : {"", "[]", "gold > 5", R"({ currency = "gold" })", R"({ currency = "silver", amount = 1 })",
                            R"({ currency = "gold", amount = 1, colour = "red" })", R"({ goal = "gold" })"}) {
        CAPTURE(bad);
        CHECK(!history.bisect(bad));
    }
}

TEST_CASE("a diff lists what changed, and a rename is not a loss") {
    Reported game;
    const Seq before = game.earn("gold", 10);
    game.update(gold_as_coins);
    game.spend("coins", 4);
    must(game.save.set_flag("chest_1"));

    const Explanation diff = must(game.history().diff(before, game.seq()));

    CHECK(std::vector(diff.lines.begin() + 1, diff.lines.end()) ==
          std::vector<std::string>{
              R"(  = currency "gold" is now "coins")", "  ~ currencies coins balance: 10 -> 6 (-4)",
              "  ~ currencies coins spent: 0 -> 4 (+4)", "  + flags chest_1", "  ~ game version: 1 -> 2"});
}

}  // namespace
}  // namespace waymark::test
