// What a player may do. An action that the save refuses is part of the test too.
#include "tests/simulation/kinds.hpp"
#include "tests/simulation/moment.hpp"
#include "tests/support/random_game.hpp"

namespace waymark::test::simulation {
namespace {

Node any_line(Dice& dice, const std::vector<std::string_view>& lines) { return *detail::parse_json(dice.pick(lines)); }

Node plain_action(Dice& dice, const Moment& /*now*/) { return RandomGame(dice).member(); }

Node income(Dice& dice, const Moment& /*now*/) {
    return Node::object({{"do", dice.pick<std::string>({"earn", "accrue"})},
                         {"currency", dice.pick<std::string>({"c0", "c0", "c1", "c2"})},
                         {"amount", dice.between(1, 8)}});
}

Node rate(Dice& dice, const Moment& /*now*/) {
    const bool is_stat = dice.one_in(5);
    return Node::object({{"do", "rate"},
                         {is_stat ? "stat" : "currency", is_stat ? "k_a" : "c" + std::to_string(dice.below(3))},
                         {"per_second", dice.pick<std::string>({"0", "0", "0.25", "1", "3", "-0.5", "-2"})}});
}

Node balance(Dice& dice, const Moment& /*now*/) {
    return Node::object(
        {{"do", "balance"}, {"currency", "c" + std::to_string(dice.below(3))}, {"amount", dice.below(12)}});
}

Node huge_amount(Dice& dice, const Moment& /*now*/) {
    return Node::object({{"do", dice.pick<std::string>({"earn", "earn", "spend"})},
                         {"currency", "dust"},
                         {"amount", dice.pick<std::string>({"5", "0.1", "1e300", "2.5e4000"})}});
}

Node prestige(Dice& dice, const Moment& /*now*/) {
    return Node::object({{"do", "reset"}, {"reset", dice.pick<std::string>({"r0", "r0", "r1", "new_world"})}});
}

Node world_action(Dice& dice, const Moment& /*now*/) {
    return any_line(dice, {R"({"do": "go", "place": "hut"})", R"({"do": "go", "place": "pit"})",
                           R"({"do": "take", "item": "stone"})", R"({"do": "take", "item": "stone", "count": 2})",
                           R"({"do": "drop", "item": "stone"})", R"({"do": "install", "item": "pick"})",
                           R"({"do": "uninstall", "item": "pick"})", R"({"do": "begin", "recipe": "carve"})",
                           R"({"do": "use", "recipe": "carve"})", R"({"do": "give", "item": "stone", "count": 2})",
                           R"({"do": "lose", "item": "stone"})"});
}

Node gain_spare(Dice& dice, const Moment& /*now*/) {
    return any_line(dice,
                    {R"({"do": "earn", "currency": "tokens", "amount": 7})", R"({"do": "note", "stat": "medals"})",
                     R"({"do": "flag", "flag": "seen"})", R"({"do": "learn", "knowledge": "lore"})"});
}

Node cheat(Dice& dice, const Moment& now) {
    const Goal& goal = std::next(now.version->goals.begin(), dice.below(std::ssize(now.version->goals)))->second;
    return Node::object({{"do", "flag"}, {"flag", goal.guard()}});
}

Node large_value(Dice& dice, const Moment& now) {
    if (now.state.json("bag") && !dice.one_in(4)) {
        return Node::object({{"do", "set"},
                             {"key", "bag"},
                             {"path", dice.pick<std::string>({"/-", "/-", "/0", "/1"})},
                             {"value", dice.one_in(4) ? Node() : Node(dice.below(1000))}});
    }
    Node bag = Node::array();
    for (auto left = dice.between(1, 30); left > 0; --left)
        bag.push(std::string(200, static_cast<char>('a' + dice.below(26))));
    return Node::object({{"do", "set"}, {"key", "bag"}, {"value", bag}});
}

Node group(Dice& dice, const Moment& now) {
    Node members = Node::array();
    for (auto left = dice.between(1, 3); left > 0; --left)
        members.push(
            dice.pick(std::vector{plain_action, plain_action, income, rate, balance, prestige, gain_spare})(dice, now));
    return Node::object({{"do", "group"}, {"actions", members}});
}

Node quick_save(Dice& dice, const Moment& /*now*/) {
    return Node::object({{"do", "checkpoint"}, {"name", dice.pick<std::string>({"quick", "auto"})}});
}

Node quick_load(Dice& dice, const Moment& /*now*/) {
    return Node::object({{"do", "rewind"}, {"name", dice.pick<std::string>({"quick", "auto"})}});
}

Node rewind_anywhere(Dice& dice, const Moment& now) {
    return Node::object({{"do", "rewind"}, {"seq", now.any_earlier(dice).state.seq()}});
}

}  // namespace

const std::vector<ActionKind> action_kinds{
    {24, plain_action}, {10, income},         {2, huge_amount}, {3, prestige}, {6, world_action},
    {5, gain_spare},    {2, cheat},           {3, large_value}, {5, group},    {4, quick_save},
    {3, quick_load},    {3, rewind_anywhere}, {3, rate},        {2, balance},
};

}  // namespace waymark::test::simulation
