#include <algorithm>

#include "projections/state/apply.hpp"
#include "projections/state/state_json.hpp"
#include "tests/migrate/naive_game.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

using Words = std::vector<std::string>;
const Words currencies{"c0", "c1"};
const Words flags{"f0", "f1", "f2", "f3"};
const Words goal_ids{"g0", "g1", "g2", "g3", "g4", "g5", "g6"};

naive::Need random_need(Dice& dice, const Words& goals, bool may_nest = true) {
    const auto what =
        dice.pick<std::string>({"balance", "balance", "balance", "earned", "spent", "flag", "goal", "any"});
    if (what == "any" && may_nest)
        return {what, "", 0, {random_need(dice, goals, false), random_need(dice, goals, false)}};
    if (what == "flag" || what == "any") return {"flag", dice.pick(flags)};
    if (what == "goal") return {what, dice.pick(goals)};
    return {what, dice.pick(currencies), dice.between(1, what == "balance" ? 40 : 150)};
}

std::vector<naive::Goal> random_goals(Dice& dice) {
    Words present{goal_ids.front()};
    for (const std::string& id : std::span{goal_ids}.subspan(1)) {
        if (!dice.one_in(5)) present.insert(present.begin() + dice.below(std::ssize(present)), id);
    }
    std::vector<naive::Goal> goals;
    for (const std::string& id : present) {
        naive::Goal& goal =
            goals.emplace_back(naive::Goal{.id = id, .keep = dice.one_in(6), .reopened_by_reset = dice.one_in(2)});
        for (auto left = dice.between(1, 3); left > 0; --left) goal.needs.push_back(random_need(dice, present));
        for (auto left = dice.below(3); left > 0; --left) goal.flags.insert(dice.pick(flags));
    }
    return goals;
}

/// Each version renames both currencies.
std::string renamed(const std::string& currency, int version) { return currency + "_v" + std::to_string(version); }

std::string to_toml(const std::vector<naive::Need>& needs, int version) {
    std::string text = "[";
    for (const naive::Need& need : needs) {
        if (need.what == "any") {
            text += "{ any = " + to_toml(need.parts, version) + " },";
        } else if (need.amount == 0) {
            text += "{ " + need.what + " = '" + need.id + "' },";
        } else {
            text += "{ currency = '" + renamed(need.id, version) + "', measure = '" + need.what +
                    "', amount = " + std::to_string(need.amount) + " },";
        }
    }
    return text + "]";
}

std::string to_toml(const std::vector<naive::Goal>& goals, int version) {
    std::string text;
    for (const std::string& id : currencies) {
        text += "[[currency]]\nid = '" + renamed(id, version) + "'\nwas = ['" + renamed(id, version - 1) + "']\n";
    }
    for (const std::string& id : flags) text += "[[flag]]\nid = '" + id + "'\n";
    std::string reopened;
    for (const naive::Goal& goal : goals) {
        text += "[[goal]]\nid = '" + goal.id + "'\nkeep = " + (goal.keep ? "true" : "false") +
                "\nrequires = " + to_toml(goal.needs, version) + "\nunlocks.flags = [";
        for (const std::string& flag : goal.flags) text += "'" + flag + "',";
        text += "]\n";
        if (goal.reopened_by_reset) reopened += "'" + goal.id + "',";
    }
    return text + "[[reset]]\nid = 'r'\ncurrencies = ['" + renamed("c0", version) + "']\ngoals = [" + reopened + "]\n";
}

void act_at_random(Dice& dice, int version, Play& play, naive::Game& model) {
    const std::int64_t roll = dice.below(20);
    const std::string currency = dice.pick(currencies);
    const std::int64_t amount = dice.between(1, 15);
    if (roll == 0) {
        must(play.attempt({Verb::reset, "r"}));
        model.reset("c0");
    } else if (roll < 3) {
        const Action action{.verb = Verb::flag, .id = dice.pick(flags), .on = dice.one_in(2)};
        must(play.attempt(action));
        model.flag(action.id, action.on);
    } else if (roll < 12) {
        must(play.attempt({roll < 8 ? Verb::accrue : Verb::earn, renamed(currency, version), amount}));
        model.change(currency, amount);
    } else if (play.attempt({Verb::spend, renamed(currency, version), amount})) {
        model.change(currency, -amount);
    }
}

void require_agreement(const Play& play, const naive::Game& model) {
    const GameState state = play.state();
    naive::Ids goals;
    naive::Ids set_flags;
    std::ranges::copy_if(goal_ids, std::inserter(goals, goals.end()),
                         [&](const auto& id) { return state.completed(id); });
    std::ranges::copy_if(flags, std::inserter(set_flags, set_flags.end()),
                         [&](const auto& id) { return state.flag(id); });
    REQUIRE(goals == model.now.goals);
    REQUIRE(set_flags == model.now.flags);
}

}  // namespace

TEST_CASE("random play and migrations agree with a naive implementation") {
    const int seed = GENERATE(range(0, 250));
    INFO("seed " << seed);
    Dice dice(seed);
    naive::Game model;
    std::optional<Play> play;
    for (int version = 1; version <= 4; ++version) {
        const auto goals = random_goals(dice);
        const std::string rules = to_toml(goals, version);
        INFO(rules);
        if (play) {
            const naive::Ids flags_before = model.now.flags;
            play->adopt(rules);
            for (const std::string& flag : flags_before) REQUIRE(play->state().flag(flag));
            REQUIRE_FALSE(play->adopt(rules).changed);
        } else {
            play.emplace(rules);
        }
        model.adopt(goals);
        for (int step = 0; step < 25; ++step) {
            require_agreement(*play, model);
            act_at_random(dice, version, *play, model);
        }
    }
    detail::State replayed;
    must(detail::replay(replayed, play->history()));
    REQUIRE(detail::digest(replayed) == play->state().digest());
}
