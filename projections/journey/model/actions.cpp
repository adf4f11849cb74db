#include "projections/journey/model/actions.hpp"

#include <algorithm>

#include "events/limits.hpp"
#include "projections/goals/conditions.hpp"
#include "projections/play/game.hpp"
#include "projections/rules/refs.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail::journey {

namespace {

/// What to add to `level` to reach `wanted`, however the sum rounds.
Amount shortfall(const Amount& level, const Amount& wanted) {
    const Amount difference = wanted - level;
    return level + difference >= wanted ? difference : wanted;
}

/// A cap would cut an `earn` short, so a currency that has one gets its new balance instead.
Action earning(const std::string& id, Ordinal ordinal, const Amount& more, const State& state) {
    if (!state.rules->currency(ordinal)->max) return {Verb::earn, id, more};
    return {Verb::balance, id, state.currency(ordinal).balance + more};
}

/// A number that meets a bound, or that does not.
Amount aim_for(const State& state, const Bound& bound, bool wanted) {
    const Amount edge = limit(state, bound).value_or(0);
    const bool is_strict = (bound.comparison == Compare::above || bound.comparison == Compare::below) == wanted;
    const Amount step = std::max<Amount>(std::max(edge, -edge).scaled(-15), 1);
    return !is_strict ? edge : is_lower_bound(bound.comparison) == wanted ? edge + step : edge - step;
}

/// A step toward changing a quantity by `more`. It is a `tick` where no action would do.
Action action_changing(const Condition& quantity, const Amount& more, const State& state) {
    const std::string& id = quantity.subject.id;
    const Amount now = level(state, quantity).value_or(0);
    const std::int64_t whole = (more.is_negative() ? more.floor() : more.ceil()).to_integer().value_or(0);
    const std::string member = quantity.is_family() ? id.substr(0, id.size() - 1) + std::to_string(state.seq) : id;
    switch (quantity.measure) {
        case Measure::spent:
            if (more.is_negative()) return {.verb = Verb::refund, .id = id, .amount = -more};
            if (state.currency(quantity.subject.ordinal).balance >= more) return {Verb::spend, id, more};
            [[fallthrough]];
        case Measure::earned:
        case Measure::balance:
            return more.is_negative() ? Action{Verb::spend, id, -more}
                                      : earning(id, quantity.subject.ordinal, more, state);
        case Measure::owned: return {.verb = Verb::generator, .id = id, .owned = (now + whole).to_integer()};
        case Measure::purchased: return {.verb = Verb::buy, .id = id, .count = whole};
        case Measure::value: return {.verb = Verb::set, .id = id, .json = (now + more).to_string()};
        case Measure::flag:
        case Measure::flags: return {.verb = Verb::flag, .id = member, .on = more > 0};
        case Measure::resets: return {.verb = Verb::reset, .id = id};
        case Measure::time:
            return {.verb = Verb::tick, .time = state.time + std::clamp<std::int64_t>(whole, 0, limits::time)};
        case Measure::stat: {
            const bool adds =
                quantity.is_family() || state.stat_infos[quantity.subject.ordinal].combine == Combine::sum;
            return {Verb::note, member, adds ? more : now + more};
        }
        case Measure::sum:
            for (const Condition& part : quantity.parts) {
                Action action = action_changing(part, more, state);
                if (action.verb != Verb::tick || action.time) return action;
            }
            [[fallthrough]];
        default: return {.verb = Verb::tick};
    }
}

Action action_meeting(const Condition& assumed, const State& state) {
    const bool wanted = assumed.measure != Measure::negation;
    const Condition& quantity = wanted ? assumed : assumed.parts.front();
    const Bound& bound = quantity.bounds.front();
    if (wanted && !limit(state, bound)) return action_changing(bound.quantity.front(), 0, state);
    return action_changing(quantity, aim_for(state, bound, wanted) - level(state, quantity).value_or(0), state);
}

Action action_triggering(const Trigger& trigger, const State& state) {
    const Amount size = trigger.bounds.empty() ? 1 : aim_for(state, trigger.bounds.front(), true);
    Action action{trigger.verb, trigger.subject.id, size, size.ceil().to_integer().value_or(1)};
    if (is_prefix(action.id)) action.id.back() = '1';
    if (trigger.verb == Verb::set) action.json = "true";
    return action;
}

Action action_assuming(const VariableInfo& assumed, const State& state) {
    if (assumed.trigger != nullptr) return action_triggering(*assumed.trigger, state);
    if (assumed.condition) return action_meeting(*assumed.condition, state);
    const std::string& id = state.names[kind_measured_by(assumed.measure)][assumed.ordinal];
    switch (assumed.measure) {
        case Measure::owned: return {.verb = Verb::generator, .id = id, .owned = assumed.amount.ceil().to_integer()};
        case Measure::value: return {.verb = Verb::set, .id = id, .json = assumed.amount.to_string()};
        case Measure::flag: return {.verb = Verb::flag, .id = id};
        case Measure::knows: return {.verb = Verb::learn, .id = id};
        default: break;
    }
    const Amount missing = shortfall(level(state, assumed.measure, assumed.ordinal).value_or(0), assumed.amount);
    if (assumed.measure != Measure::spent) return earning(id, assumed.ordinal, missing, state);
    const Amount balance = state.currency(assumed.ordinal).balance;
    if (balance < missing) return earning(id, assumed.ordinal, shortfall(balance, missing), state);
    return {.verb = Verb::spend, .id = id, .amount = missing};
}

/// Plan validation: plays a plan in a real game and in its model, side by side.
class PlanExecutor {
public:
    PlanExecutor(const Problem& problem, const Model& model)
        : model_(model), game_(problem.state), values_(model.project(problem.values)) {}

    Result<std::vector<PlannedAction>> play(const Plan& plan) {
        for (; move_ < plan.size() && status_; ++move_) {
            const Move& move = model_.moves[plan[move_].move];
            if (move.is_assumption()) {
                // A trigger counts only once the rest of its goal holds.
                if (model_.variables[move.subject].trigger == nullptr) bring_about(static_cast<Variable>(move.subject));
            } else {
                restore_assumed(move.predicate);
                perform(action_for(model_, plan[move_], values_, game_.state()));
            }
            model_.make(values_, plan[move_]);
            for (const Goal& goal : model_.goals) {
                const VariableInfo& info = model_.variables[goal.var];
                const bool lags = info.role == VariableInfo::Role::monotone && game_.state().goals[info.ordinal] == 0;
                if (lags && values_[goal.var] != 0) restore_assumed(goal.predicate);
            }
        }
        if (!status_) return status_.error();
        for (const Goal& goal : model_.goals) {
            const VariableInfo& info = model_.variables[goal.var];
            const bool lags = info.role == VariableInfo::Role::monotone && game_.state().goals[info.ordinal] == 0;
            if (lags && values_[goal.var] != 0 && (goal.var == model_.win || !model_.only_wins))
                return Error{ErrorCode::not_allowed, "no action was found for what the goal " +
                                                         in_quotes(game_.state().names[Kind::goal][info.ordinal]) +
                                                         " assumes"};
        }
        return std::move(actions_);
    }

private:
    void perform(Action action) {
        if (!status_) return;
        status_ = game_.perform(action);
        game_.forget_output();
        actions_.push_back({std::move(action), move_});
    }

    void bring_about(Variable var) {
        const VariableInfo& assumed = model_.variables[var];
        // Resets and the members of a family come one at a time.
        const bool is_stepwise = assumed.measure == Measure::resets || assumed.measure == Measure::flags;
        const int attempts = assumed.trigger != nullptr ? 1 : is_stepwise ? 1000 : assumed.condition ? 4 : 2;
        for (int attempt = 0; attempt < attempts && status_ && !is_so(assumed, game_.state()); ++attempt)
            perform(action_assuming(assumed, game_.state()));
    }

    /// In the model an assumed balance lasts. In the game it is spent, and has to be earned again.
    void restore_assumed(const Predicate& predicate) {
        predicate.each_threshold([&](const Predicate& leaf) {
            if (model_.variables[leaf.var].role == VariableInfo::Role::assumed && leaf.holds(values_))
                bring_about(leaf.var);
        });
    }

    const Model& model_;
    Game game_;
    Values values_;
    std::size_t move_ = 0;
    Status status_;
    std::vector<PlannedAction> actions_;
};

}  // namespace

Action action_for(const Model& model, PlanStep step, const Values& values, const State& state) {
    const Move& move = model.moves[step.move];
    const BoundRules& rules = *model.rules;
    if (move.is_assumption()) return action_assuming(model.variables[move.subject], state);
    if (move.verb == Verb::use)
        return {.verb = move.verb, .id = rules.recipes[move.subject].self.id, .count = step.times};
    if (move.verb != Verb::go) return {.verb = move.verb, .id = rules.items[move.subject].self.id, .count = step.times};
    Action action{.verb = Verb::go, .id = rules.places[move.subject].self.id};
    if (std::ranges::any_of(move.earlier_routes, [&](const Predicate& route) { return route.holds(values); })) {
        action.via = rules.routes[move.route].self.id;
    }
    return action;
}

Result<std::vector<PlannedAction>> to_actions(const Problem& problem, const Model& model, const Plan& plan) {
    return PlanExecutor(problem, model).play(plan);
}

}  // namespace waymark::detail::journey
