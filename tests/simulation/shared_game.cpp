#include "tests/simulation/shared_game.hpp"

#include "tests/simulation/moment.hpp"

namespace waymark::test::simulation::shared_game {
namespace {

constexpr std::size_t digits = 16;

std::string sum_for(int version, std::size_t step) {
    return (version == 1 ? "kills_" : "slain_") + std::to_string(step / digits);
}
std::string gems(int version) { return version == 1 ? "gems" : "jewels"; }
std::string goal(int version, int number) {
    return version == 2 && number == 1 ? "first" : "g" + std::to_string(number);
}

Amount unit(std::size_t place) { return Amount(1).scaled(static_cast<std::int64_t>(place)); }
std::int64_t digit(const Amount& number, std::size_t place) {
    return *(number / unit(place)).floor().to_integer() % 10;
}

}  // namespace

Rules rules(int version) {
    const auto either = [&](const char* first, const char* second) -> std::string {
        return version == 1 ? first : second;
    };
    const auto shared_goal = [](const std::string& id, const std::string& number, const std::string& flags) {
        return "{ " + id + ", shared = true, gives = { purse" + number +
               " = 1 }, requires = [{ flags = 'seen_*', at_least = " + flags + " }] },";
    };
    return Rules::parse(
        "game = { id = 'household', version = '" + std::to_string(version) + "' }\n" +
        "currency = [{ id = 'gold' }, { id = 'purse1', rewind = false }, { id = 'purse2', rewind = false }, " +
        either("{ id = 'gems', rewind = false }]\n",
               "{ id = 'jewels', was = 'gems', rewind = false }, { id = 'purse3', rewind = false }]\n") +
        "flag = [{ id = 'seen_*', shared = true }]\n" +
        "stat = [{ id = 'best', combine = 'max', shared = true }, { id = 'bought', shared = true }, " +
        either("{ id = 'kills_*', shared = true }]\n", "{ id = 'slain_*', was = 'kills_*', shared = true }]\n") +
        "reset = [{ id = 'again', currencies = ['gold'] }]\ngoal = [" +
        shared_goal(either("id = 'g1'", "id = 'first', was = 'g1'"), "1", "1") +
        shared_goal("id = 'g2'", "2", either("3", "5")) + (version == 2 ? shared_goal("id = 'g3'", "3", "4") : "") +
        "]");
}

Action note(int version, std::size_t step, bool merged) {
    return {.verb = merged ? Verb::track : Verb::note, .id = sum_for(version, step), .amount = unit(step % digits)};
}

Action purchase(int version, int receipt) {
    const Amount amount = unit(static_cast<std::size_t>(receipt));
    return {.verb = Verb::group,
            .actions = {{.verb = Verb::earn, .id = gems(version), .amount = amount},
                        {.verb = Verb::note, .id = "bought", .amount = amount}},
            .receipt = "order-" + std::to_string(receipt)};
}

Reading read(const GameState& state) {
    const int version = std::stoi(state.game_version());
    Reading found;
    const auto count = [&](const char* what, std::size_t number, std::int64_t times) {
        const std::string fact = what + (" " + std::to_string(number));
        if (times > 0) found.facts.insert(fact);
        if (times > 1) found.miscounted += fact + " counts " + std::to_string(times) + " times. ";
    };
    for (std::size_t step = 0; step < steps_in_life; ++step) {
        count("note", step, digit(state.stat(sum_for(version, step)).value_or(0), step % digits));
        count("flag", step, state.flag("seen_" + std::to_string(step)) ? 1 : 0);
        count("record", step, state.stat("best") >= Amount(step) ? 1 : 0);
    }
    for (const int number : {1, 2, 3}) {
        count("goal", number, state.completed(goal(version, number)) && (version == 2 || number < 3) ? 1 : 0);
        count("reward", number, *state.currency("purse" + std::to_string(number)).earned.to_integer());
    }
    for (std::size_t receipt = 0; receipt < receipts; ++receipt) {
        const std::int64_t paid = digit(state.currency(gems(version)).earned, receipt);
        count("receipt", receipt, paid);
        count("purchase", receipt, digit(*state.stat("bought"), receipt));
        if ((paid > 0) != state.redeemed("order-" + std::to_string(receipt)))
            found.miscounted += "receipt " + std::to_string(receipt) + " and its payment disagree. ";
    }
    return found;
}

}  // namespace waymark::test::simulation::shared_game
