#include "tools/bench/workload.hpp"

#include <fmt/format.h>

#include <array>

#include "projections/play/game.hpp"
#include "projections/state/handles.hpp"
#include "projections/state/state_json.hpp"

namespace waymark::bench {
namespace {

using detail::AmountParts;

constexpr int currency_count = 5;

const std::string& generator_id(int currency) {
    static const std::array<std::string, currency_count> ids{"mine", "quarry", "forest", "farm", "well"};
    return ids.at(currency);
}

Row row_of(const detail::Event& event) {
    const std::int64_t exponent = event.amount.is_zero() ? 0 : AmountParts::exponent(event.amount);
    return {AmountParts::coefficient(event.amount),
            event.time,
            static_cast<std::int16_t>(exponent),
            static_cast<std::uint16_t>(event.subject),
            static_cast<std::int16_t>(event.object),
            event.type,
            event.ends};
}

Recording make_recording() {
    detail::Game game = detail::Game::start(detail::inside(idle_rules()).rules);
    Recording made{.start = game.state()};
    for (Player player; game.state().seq < long_history;) {
        game.forget_output();
        const Step& step = made.steps.emplace_back(player.next());
        const std::string& currency = currency_id(step.currency);
        require(step.purchase
                    ? game.perform(
                          {.verb = Verb::buy, .id = generator_id(step.currency), .cost = {{currency, step.amount}}},
                          step.time)
                    : game.perform(Verb::earn, resolve_subject(game.state(), Verb::earn, currency), step.amount,
                                   step.time, {}));
        for (const detail::Event& event : game.recorded().events) made.rows.push_back(row_of(event));
    }
    made.digest = detail::digest(game.state());
    return made;
}

}  // namespace

const std::string& currency_id(int currency) {
    static const std::array<std::string, currency_count> ids{"gold", "stone", "wood", "grain", "water"};
    return ids.at(currency);
}

Rules idle_rules(int goals, bool harder) {
    std::string text =
        fmt::format("game = {{ id = 'bench', version = '{}' }}\nflag = [{{ id = 'prize_*' }}]\n", harder ? 2 : 1);
    for (int i = 0; i < currency_count; ++i) {
        text += fmt::format("[[currency]]\nid = '{}'\nstart = 1e{}\n[[generator]]\nid = '{}'\n", currency_id(i),
                            2 * i + 2, generator_id(i));
    }
    for (int i = 0; i < goals; ++i) {
        const int currency = i % currency_count;
        const Amount threshold =
            (Amount(1.01).pow(std::int64_t{i} * 3500 / goals) * (harder ? 3 : 1)).scaled(2 * currency + 3);
        text += fmt::format(
            "[[goal]]\nid = 'goal_{0}'\nunlocks.flags = ['prize_{0}']\n"
            "requires = [{{ currency = '{1}', measure = '{2}', amount = '{3}' }}, {{ generator = '{4}', owned = 1 "
            "}}]\n",
            i, currency_id(currency), i % 2 == 0 ? "balance" : "earned", threshold.to_string(), generator_id(currency));
    }
    Rules rules = Rules::parse(text);
    require(rules.status() && rules.warnings().empty(), "the benchmark's rules have a mistake");
    return rules;
}

Step Player::next() {
    const auto currency = static_cast<std::uint8_t>(random_() % currency_count);
    const auto coefficient = static_cast<std::int64_t>(AmountParts::lowest + random_() % (9 * AmountParts::lowest));
    const bool purchase = random_() % 20 == 0;
    ++count_;
    // Income grows tenfold every million steps, and prices follow a little later.
    const std::int64_t growth = std::max<std::int64_t>(0, count_ - (purchase ? 1000 : 0)) / 1'000'000;
    return {count_ * 1000 / 60, AmountParts::unchecked(coefficient, std::int64_t{2} * currency + growth - 17), currency,
            purchase};
}

void take(Save& save, const Step& step) {
    save.set_time(step.time);
    const std::string& currency = currency_id(step.currency);
    require(step.purchase ? save.buy(generator_id(step.currency), {{currency, step.amount}})
                          : save.earn(currency, step.amount));
}

const Recording& recording() {
    static const Recording made = make_recording();
    return made;
}

void RowFolder::check() const {
    require(sensible_ && detail::digest(state_) == recording().digest, "a store reached another state");
}

}  // namespace waymark::bench
