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

Action action_assuming(const Meaning& assumed, const State& state) {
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

/// Plays a plan in a real game and in its model, side by side.
class Stage {
public:
    Stage(const Outset& outset, const Model& model)
        : model_(model), game_(outset.state), cells_(model.adopt(outset.cells)) {}

    Result<std::vector<Enacted>> play(const Plan& plan) {
        for (; move_ < plan.size() && status_; ++move_) {
            const Move& move = model_.moves[plan[move_]];
            if (move.is_assumption()) {
                bring_about(static_cast<Cell>(move.subject));
            } else {
                uphold(move.test);
                perform(action_for(model_, move, cells_, game_.state()));
            }
            model_.make(cells_, move);
            for (const Goal& goal : model_.goals) {
                const Meaning& meaning = model_.meanings[goal.cell];
                const bool lags = meaning.role == Meaning::Role::tally && game_.state().goals[meaning.ordinal] == 0;
                if (lags && cells_[goal.cell] != 0) uphold(goal.test);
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

    void bring_about(Cell cell) {
        const Meaning& assumed = model_.meanings[cell];
        for (int attempt = 0; attempt < 2; ++attempt) {
            const auto now = level(game_.state(), assumed.measure, assumed.ordinal);
            if (!now || *now < assumed.amount) perform(action_assuming(assumed, game_.state()));
        }
    }

    /// In the model an assumed balance lasts. In the game it is spent, and has to be earned again.
    void uphold(const Test& test) {
        test.each_threshold([&](const Test& leaf) {
            if (model_.meanings[leaf.cell].role == Meaning::Role::assumed && leaf.holds(cells_)) bring_about(leaf.cell);
        });
    }

    const Model& model_;
    Game game_;
    Cells cells_;
    std::size_t move_ = 0;
    Status status_;
    std::vector<Enacted> actions_;
};

}  // namespace

Action action_for(const Model& model, const Move& move, const Cells& cells, const State& state) {
    const BoundRules& rules = *model.rules;
    if (move.is_assumption()) return action_assuming(model.meanings[move.subject], state);
    if (move.verb == Verb::use) return {.verb = move.verb, .id = rules.recipes[move.subject].self.id};
    if (move.verb != Verb::go) return {.verb = move.verb, .id = rules.items[move.subject].self.id};
    Action action{.verb = Verb::go, .id = rules.places[move.subject].self.id};
    if (std::ranges::any_of(move.earlier_ways, [&](const Test& way) { return way.holds(cells); })) {
        action.via = rules.routes[move.route].self.id;
    }
    return action;
}

Result<std::vector<Enacted>> enact(const Outset& outset, const Model& model, const Plan& plan) {
    return Stage(outset, model).play(plan);
}

}  // namespace waymark::detail::journey
