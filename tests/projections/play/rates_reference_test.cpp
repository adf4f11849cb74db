// Rates against a game that has none, and is paid by hand one millisecond at a time.
#include <map>

#include "projections/goals/conditions.hpp"
#include "projections/state/state_json.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

const std::vector<std::string> rated_currencies{"free", "capped", "stored", "owed"};
const std::vector<std::string> rated_stats{"n_barn", "n_other"};

/// Small numbers, so that a second or two of play meets many of the conditions.
class RateGames {
public:
    explicit RateGames(std::uint64_t seed) : dice_(seed) {}

    std::string goals(bool with_gifts) {
        std::string text = "goal = [\n";
        for (int goal = 0; goal < 12; ++goal) {
            text += "{ id = 'g" + std::to_string(goal) + "', requires = [" + condition(2, goal);
            if (dice_.one_in(2)) text += ", " + condition(1, goal);
            text += dice_.one_in(4) ? "], unlocks = { flags = ['open'] }" : "]";
            if (with_gifts && dice_.one_in(3))
                text += ", gives = { " + dice_.pick(rated_currencies) + " = " + number() + " }";
            text += " },\n";
        }
        return text + "]\n";
    }

    Action action(bool with_merged) {
        std::string currency = dice_.pick(rated_currencies);
        const std::string stat = dice_.pick(rated_stats);
        const Amount amount = dice_.below(12);
        switch (dice_.below(with_merged ? 17 : 12)) {
            case 0: return {Verb::earn, currency, amount};
            case 1: return {Verb::spend, currency, amount};
            case 2: return {Verb::note, stat, amount - 3};
            case 3: return {dice_.one_in(2) ? Verb::tick : Verb::reset, dice_.one_in(2) ? "ascend" : "dawn"};
            case 4: return {dice_.one_in(2) ? Verb::checkpoint : Verb::rewind, "here"};
            case 5: return {.verb = Verb::group, .actions = {{Verb::spend, currency, amount}, {Verb::note, stat, 2}}};
            case 6:
            case 7: return {Verb::stat_rate, stat, dice_.between(-2, 5) * 10};
            case 12: return {Verb::accrue, currency, amount};
            case 13: return {Verb::drain, currency, amount};
            case 14: return {Verb::track, stat, amount};
            case 15: return {Verb::balance, currency, amount * 3};
            case 16: return {.verb = Verb::group, .actions = {{Verb::drain, currency, 1}, {Verb::track, stat, -1}}};
            default: return {Verb::rate, currency, dice_.between(-3, 6) * (dice_.one_in(2) ? 25 : 7)};
        }
    }

    GameTime pause() { return dice_.one_in(3) ? 0 : dice_.below(dice_.one_in(8) ? 900 : 100); }

private:
    std::string number() { return std::to_string(dice_.between(1, 40)); }

    std::string quantity(int depth, int goal) {
        const std::string since = dice_.one_in(3) ? ", since = 'dawn'" : "";
        std::string currency = "currency = '" + dice_.pick(rated_currencies) + "'";
        switch (dice_.below(depth > 0 ? 9 : 7)) {
            case 0: return currency + ", measure = 'earned'" + since;
            case 1: return currency + ", measure = 'spent'" + since;
            case 2: return "stat = '" + dice_.pick(rated_stats) + "'" + since;
            case 3: return "stat = 'n_*'" + since;
            case 7: return "sum = [{ " + quantity(depth - 1, goal) + " }, { " + quantity(0, goal) + " }]";
            case 8:
                return "sum = [{ of = [" + condition(0, goal) + ", " + condition(0, goal) + "] }, { " + currency +
                       " }]";
            default: return currency;
        }
    }

    std::string condition(int depth, int goal) {
        const std::string bound =
            dice_.pick<std::string>({"at_least", "at_least", "above", "at_most", "below", "exactly"});
        const auto pair = [&] { return "[" + condition(depth - 1, goal) + ", " + condition(depth - 1, goal) + "]"; };
        switch (dice_.below(depth > 0 ? 12 : 9)) {
            case 0: return "{ measure = 'time', since = 'dawn', " + bound + " = " + number() + "0 }";
            case 1: return goal > 0 ? "{ goal = 'g" + std::to_string(dice_.below(goal)) + "' }" : "{ flag = 'open' }";
            case 2:
                return "{ " + quantity(depth, goal) + ", " + bound + " = { " + quantity(0, goal) + ", times = 2 } }";
            case 3: return "{ " + quantity(depth, goal) + ", above = 5, below = 6 }";
            case 9: return "{ any = " + pair() + " }";
            case 10: return "{ not = " + condition(depth - 1, goal) + " }";
            case 11: return "{ of = " + pair() + ", exactly = 1 }";
            default: return "{ " + quantity(depth, goal) + ", " + bound + " = " + number() + " }";
        }
    }

    Dice dice_;
};

std::string rate_rules(bool with_caps, bool with_goals) {
    return std::string("currency = [{ id = 'free' }, { id = 'owed', debt = true }, { id = 'capped', start = 3") +
           (with_caps ? ", max = 20" : "") + " }, { id = 'stored'" +
           (with_caps ? ", max = { stat = 'n_barn', times = 2 }" : "") + R"( }]
stat = [{ id = "n_*" }]
flag = [{ id = "open" }]
reset = [{ id = "dawn" }, { id = "ascend", currencies = ["capped", "free"], stats = ["n_o*"])" +
           (with_goals ? ", goals = ['g0', 'g1', 'g2'] }]\n" : " }]\n");
}

/// When each goal was completed, in order.
std::vector<std::pair<GameTime, detail::Ordinal>> completions_of(const MemoryGame& game) {
    std::vector<std::pair<GameTime, detail::Ordinal>> all;
    for (const detail::Event& event : game.history().batch.events) {
        if (event.type == detail::EventType::goal_completed) all.emplace_back(event.time, event.subject);
    }
    return all;
}

class PaidByHand {
public:
    explicit PaidByHand(const std::string& goals) : play(rate_rules(false, true) + goals) {}

    void wait_until(GameTime time) {
        while (now_ < time) {
            Action step{.verb = Verb::group, .time = ++now_};
            if (rates_.empty()) continue;
            for (const auto& [id, rate] : rates_) step.actions.push_back(income(id, rate / 1000));
            const detail::Marks before = play.folded().goals;
            must(play.attempt(step));
            if (play.folded().goals != before) read_cap();
        }
    }

    bool attempt(const Action& action) {
        const bool sets_rate = action.verb == Verb::rate || action.verb == Verb::stat_rate;
        if (sets_rate && action.amount == (rates_.contains(action.id) ? rates_[action.id] : Amount())) return true;
        Action plain = sets_rate ? Action{.verb = Verb::tick} : action;
        if (action.verb == Verb::earn || action.verb == Verb::accrue)
            plain.amount = fitting(action.id, action.amount, 2 * stat("n_barn"));
        if (action.verb == Verb::balance) {
            const Amount change = action.amount - balance(action.id);
            plain = {change < 0 ? Verb::spend : Verb::earn, action.id, std::max(change, -change)};
        }
        plain.time = now_;
        if (!play.attempt(plain)) return false;
        if (sets_rate) rates_[action.id] = action.amount;
        if (action.verb == Verb::reset && action.id == "ascend")
            rates_["free"] = rates_["capped"] = rates_["n_other"] = 0;
        if (action.verb == Verb::checkpoint) at_checkpoint_ = rates_;
        if (action.verb == Verb::rewind) rates_ = at_checkpoint_;
        std::erase_if(rates_, [](const auto& rate) { return rate.second.is_zero(); });
        if (action.verb != Verb::tick || play.open_run().empty()) read_cap();
        return true;
    }

    Play play;

private:
    [[nodiscard]] Amount balance(const std::string& id) const {
        return detail::live_view_of(play.folded()).balance(id);
    }
    [[nodiscard]] Amount stat(const std::string& id) const {
        return detail::live_view_of(play.folded()).stat(id).value_or(0);
    }
    void read_cap() { barn_ = 2 * stat("n_barn"); }

    [[nodiscard]] Amount fitting(const std::string& id, const Amount& amount, const Amount& barn) const {
        if (id != "capped" && id != "stored") return amount;
        return std::clamp((id == "capped" ? 20 : barn) - balance(id), Amount(), amount);
    }

    [[nodiscard]] Action income(const std::string& id, const Amount& amount) const {
        if (id.starts_with("n_")) return {Verb::note, id, amount};
        if (amount > 0) return {Verb::earn, id, fitting(id, amount, barn_)};
        return {Verb::spend, id, id == "owed" ? -amount : std::min(-amount, balance(id))};
    }

    GameTime now_ = 0;
    std::map<std::string, Amount> rates_, at_checkpoint_;
    Amount barn_;
};

}  // namespace

TEST_CASE("rates give what paying every millisecond gives, however the clock is moved") {
    const auto seed = GENERATE(range<std::uint64_t>(1, 41));
    RateGames random(seed);
    const std::string goals = random.goals(true);
    CAPTURE(seed, goals);
    Play play(rate_rules(true, true) + goals);
    Play chopped(rate_rules(true, true) + goals);
    PaidByHand reference(goals);
    std::string story;
    for (GameTime time = 0, turn = 0; turn < 40; ++turn) {
        Action action = random.action(true);
        const GameTime pause = random.pause();
        action.time = time += pause;
        story += action.to_json() + "\n";
        CAPTURE(story);
        const bool has_rates = !play.folded().rates.empty();
        for (GameTime step = time - pause + 1; has_rates && step < time; step += 1 + step % 37)
            must(chopped.attempt({.verb = Verb::tick, .time = step}));

        const GameState before = play.state();
        const bool done = play.attempt(action).ok();
        REQUIRE(chopped.attempt(action).ok() == done);
        if (!done) REQUIRE(play.state().to_json() == before.to_json());
        for (Play* game : {&play, &chopped}) {
            if (!done && has_rates) must(game->attempt({.verb = Verb::tick, .time = time}));
        }
        reference.wait_until(time);
        REQUIRE(reference.attempt(action) == done);

        const GameState state = play.state();
        const GameState wanted = reference.play.state();
        REQUIRE(completions_of(play) == completions_of(reference.play));
        for (const std::string& id : rated_currencies) REQUIRE(state.currency(id) == wanted.currency(id));
        for (const std::string& id : rated_stats) REQUIRE(state.stat(id) == wanted.stat(id));
        REQUIRE(completions_of(chopped) == completions_of(play));
        REQUIRE(chopped.state().digest() == state.digest());
    }
    for (const Play* game : {&play, &chopped}) {
        detail::State replayed;
        must(detail::replay(replayed, game->history()));
        CHECK(detail::as_game_state(replayed).to_json() == game->state().to_json());
    }
}

TEST_CASE("a goal that an update adds is found at the moment when play would have completed it") {
    const auto seed = GENERATE(range<std::uint64_t>(101, 161));
    RateGames random(seed);
    const std::string goals = random.goals(false);
    CAPTURE(seed, goals);
    // A cap that is read at each goal would make the two plays differ.
    Play with(rate_rules(false, true) + goals);
    Play without(rate_rules(false, false));
    std::string story;
    GameTime time = 0;
    for (int turn = 0; turn < 40; ++turn) {
        Action action = turn == 0 ? Action{Verb::rate, "owed", 3} : random.action(false);
        action.time = time += random.pause();
        story += action.to_json() + "\n";
        REQUIRE(with.attempt(action).ok() == without.attempt(action).ok());
    }
    CAPTURE(story);
    const MigrationReport report = without.adopt(rate_rules(false, true) + goals);
    std::multimap<std::string, GameTime> times;
    for (const auto& [when, goal] : completions_of(with)) times.emplace(with.folded().names[Kind::goal][goal], when);
    for (const GainedGoal& goal : report.goals_gained) {
        CAPTURE(goal.id, goal.time);
        const auto [first, last] = times.equal_range(goal.id);
        CHECK(std::any_of(first, last, [&](const auto& one) { return one.second == goal.time; }));
    }
    for (const std::string& id : with.state().ids(Kind::goal))
        CHECK(without.state().completed(id) == with.state().completed(id));

    const auto wait = with.state().time_until_next_goal();
    const std::size_t completed = completions_of(with).size();
    const GameTime now = with.state().time();
    if (with.folded().rates.empty()) return;
    must(with.attempt({.verb = Verb::tick, .time = now + 1'000'000'000}));
    const auto later = completions_of(with);
    CHECK(wait == (later.size() > completed ? std::optional(later[completed].first - now) : std::nullopt));
}
