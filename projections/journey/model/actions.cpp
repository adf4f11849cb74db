#include "projections/journey/model/actions.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"
#include "projections/play/game.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail::journey {

namespace {

/// What to add to `level` to reach `wanted`, however the sum rounds.
Amount shortfall(const Amount& level, const Amount& wanted) {
    const Amount difference = wanted - level;
    return level + difference >= wanted ? difference : wanted;
}

Action action_assuming(const VariableInfo& assumed, const State& state) {
    const std::string& id = state.names[kind_measured_by(assumed.measure)][assumed.ordinal];
    switch (assumed.measure) {
        case Measure::owned: return {.verb = Verb::generator, .id = id, .owned = assumed.amount.ceil().to_integer()};
        case Measure::value: return {.verb = Verb::set, .id = id, .json = assumed.amount.to_string()};
        case Measure::flag: return {.verb = Verb::flag, .id = id};
        case Measure::knows: return {.verb = Verb::learn, .id = id};
        default: break;
    }
    const Amount missing = shortfall(level(state, assumed.measure, assumed.ordinal).value_or(0), assumed.amount);
    if (assumed.measure != Measure::spent) return {.verb = Verb::earn, .id = id, .amount = missing};
    const Amount& balance = state.currencies[assumed.ordinal].balance;
    if (balance < missing) return {.verb = Verb::earn, .id = id, .amount = shortfall(balance, missing)};
    return {.verb = Verb::spend, .id = id, .amount = missing};
}

/// Plan validation: plays a plan in a real game and in its model, side by side.
class PlanExecutor {
public:
    PlanExecutor(const Problem& problem, const Model& model)
        : model_(model), game_(problem.state), values_(model.project(problem.values)) {}

    Result<std::vector<PlannedAction>> play(const Plan& plan) {
        for (; move_ < plan.size() && status_; ++move_) {
            const Move& move = model_.moves[plan[move_]];
            if (move.is_assumption()) {
                bring_about(static_cast<Variable>(move.subject));
            } else {
                restore_assumed(move.predicate);
                perform(action_for(model_, move, values_, game_.state()));
            }
            model_.make(values_, move);
            for (const Goal& goal : model_.goals) {
                const VariableInfo& info = model_.variables[goal.var];
                const bool lags = info.role == VariableInfo::Role::monotone && game_.state().goals[info.ordinal] == 0;
                if (lags && values_[goal.var] != 0) restore_assumed(goal.predicate);
            }
        }
        if (!status_) return status_.error();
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
        for (int attempt = 0; attempt < 2; ++attempt) {
            const auto now = level(game_.state(), assumed.measure, assumed.ordinal);
            if (!now || *now < assumed.amount) perform(action_assuming(assumed, game_.state()));
        }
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

Action action_for(const Model& model, const Move& move, const Values& values, const State& state) {
    const BoundRules& rules = *model.rules;
    if (move.is_assumption()) return action_assuming(model.variables[move.subject], state);
    if (move.verb == Verb::use) return {.verb = move.verb, .id = rules.recipes[move.subject].self.id};
    if (move.verb != Verb::go) return {.verb = move.verb, .id = rules.items[move.subject].self.id};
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
