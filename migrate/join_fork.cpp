// What the two sides of a fork give each other beyond a `Join`: receipts, and a profile's settings.
#include <map>

#include "migrate/join.hpp"
#include "migrate/past_notes.hpp"

namespace waymark::detail {
namespace {

/// Those that `test` is true of, in the order in which the save got them.
template <class Test>
std::vector<Action> actions_of_receipts(const Sharing& sharing, const Test& test) {
    std::map<std::uint64_t, Action> by_position;
    for (const auto& [id, receipt] : sharing.receipts) {
        if (!test(id, receipt)) continue;
        auto action = Action::parse(receipt.action);
        if (!action) continue;
        action->receipt = id;
        by_position.emplace(receipt.position, std::move(*action));
    }
    std::vector<Action> actions;
    actions.reserve(by_position.size());
    for (auto& [position, action] : by_position) actions.push_back(std::move(action));
    return actions;
}

Action with_own_ids(Action action, Join& join) {
    if (const auto kind = info_of(action.verb).kind) action.id = join.own_id(*kind, action.id);
    for (Action& member : action.actions) member = with_own_ids(std::move(member), join);
    return action;
}

void owe(Game& game, Action action, std::string_view why) {
    const TextRef id = game.text(std::exchange(action.receipt, {}));
    game.emit({.type = EventType::receipt_kept,
               .why = game.text(why),
               .name = id,
               .data = game.text(action.to_json()),
               .amount = 1});
    game.end_action();
}

/// Where only one side's rules share a sum, the other side has yet to say whose notes it holds.
void credit_both(Side winner, Side loser, Join& join) {
    const State& own = winner.game.state();
    const State& other = loser.game.state();
    std::vector<Ordinal> own_sums;
    std::vector<Ordinal> other_sums;
    for (Ordinal theirs = 0; theirs < other.stats.size(); ++theirs) {
        const std::string id = join.own_id(Kind::stat, other.names[Kind::stat][theirs]);
        const Ordinal ours = own.names[Kind::stat].find(id);
        const StatInfo mine = own.info_of_stat(ours, id);
        const StatInfo& its = other.stat_infos[theirs];
        if (!other.stats[theirs] || !join.is_wanted(Kind::stat, theirs, id)) continue;
        if (mine.is_shared_sum() && !its.is_shared && its.combine == Combine::sum) other_sums.push_back(theirs);
        if (its.is_shared_sum() && !mine.is_shared && ours != no_ordinal) own_sums.push_back(ours);
    }
    credit_past_notes(winner.game, winner.history, std::move(own_sums));
    credit_past_notes(loser.game, loser.history, std::move(other_sums));
}

const JsonValue& value_named(const State& state, const std::string& key) {
    static const JsonValue none;
    const Ordinal ordinal = state.names[Kind::value].find(key);
    return ordinal != no_ordinal ? state.values[ordinal].json : none;
}

}  // namespace

void join_fork(Side winner, Side loser, const std::string& source) {
    Game& game = winner.game;
    Join join(game, loser.game.state(), source, Join::Cause::fork);
    credit_both(winner, loser, join);
    join.take_everything();
    game.end_action();
    const auto is_missing = [&](const std::string& id, const Receipt&) {
        return !game.state().sharing.receipts.contains(id);
    };
    for (Action& theirs : actions_of_receipts(loser.game.state().sharing, is_missing)) {
        Action action = with_own_ids(std::move(theirs), join);
        if (action.why.empty()) action.why = source;
        if (!game.perform(action)) owe(game, std::move(action), source);
    }
}

void join_values(Game& winner, const State& loser, const State& common, Preferred preferred) {
    Join names(winner, loser, {}, Join::Cause::fork);
    for (Ordinal theirs = 0; theirs < loser.values.size(); ++theirs) {
        const JsonValue& wanted = loser.values[theirs].json;
        const std::string key = names.own_id(Kind::value, loser.names[Kind::value][theirs]);
        const JsonValue& present = value_named(winner.state(), key);
        // Up to the fork, both sides have the same ordinals.
        const JsonValue earlier = theirs < common.values.size() ? common.values[theirs].json : JsonValue();
        if (wanted == earlier || wanted == present || (preferred == Preferred::winner && present != earlier)) continue;
        const Packed* packed = wanted.packed();
        (void)winner.perform(
            packed != nullptr
                ? Action{.verb = Verb::store, .id = key, .bytes = packed->bytes, .encoding = packed->encoding}
                : Action{.verb = Verb::set, .id = key, .json = wanted.empty() ? "null" : wanted.text()});
    }
}

void settle_debts(Game& game) {
    const State& state = game.state();
    std::vector<const GoalRule*> owed;
    for (const auto& [goal, cause] : state.sharing.unpaid) {
        if (cause == Unpaid::owed && state.is_shared(Kind::goal, goal)) owed.push_back(state.rules->goal(goal));
    }
    for (const GoalRule* goal : owed) {
        game.emit({.type = EventType::goal_taken, .subject = goal->self.ordinal, .amount = 1});
        game.pay(*goal);
        game.end_action();
    }
    Join names(game, state, {}, Join::Cause::gift);
    const auto is_owed = [](const std::string&, const Receipt& receipt) { return receipt.is_owed; };
    for (Action& action : actions_of_receipts(state.sharing, is_owed))
        (void)game.perform(with_own_ids(std::move(action), names));
}

}  // namespace waymark::detail
