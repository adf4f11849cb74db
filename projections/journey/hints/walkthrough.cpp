#include "projections/journey/hints/walkthrough.hpp"

#include <algorithm>

#include "projections/journey/hints/purposes.hpp"
#include "projections/journey/hints/steps.hpp"
#include "projections/journey/model/actions.hpp"
#include "projections/journey/model/words.hpp"
#include "projections/journey/reachability.hpp"
#include "projections/journey/search/rng.hpp"
#include "projections/journey/solver.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail::journey {

namespace {

/// Oversubscription planning, done greedily: adds optional targets while one plan can reach them all, then shortens it.
class WalkthroughPlanner {
public:
    WalkthroughPlanner(const Problem& problem, const GhostOptions& options, const std::vector<MoveId>& banned,
                       std::vector<Warning>& warnings)
        : problem_(problem),
          options_(options),
          banned_(banned),
          warnings_(warnings),
          budget_(options.budget),
          named_goals_(chapter_marks(problem)) {}

    Result<std::vector<GhostMove>> run() {
        if (Status found = plan_required(); !found) return found.error();
        if (options_.all_items) add_items();
        if (options_.seed) add_side_goals(*options_.seed);
        Solver solver(problem_.game, objective_for(targets_));
        shorten(solver);
        if (budget_.cancelled()) return cancellation();
        plan_ = with_late_assumptions(solver.model(), solver.model().project(problem_.values), std::move(plan_));
        const auto actions = to_actions(problem_, solver.model(), plan_);
        if (!actions)
            return Error{ErrorCode::too_large,
                         "the game's amounts or assumptions are beyond the planner: " + actions.error().message};
        return describe(*actions);
    }

private:
    [[nodiscard]] Objective objective_for(const std::vector<Variable>& targets) const {
        if (targets == std::vector{problem_.game.win}) return {.banned = banned_};
        std::vector<Predicate> parts;
        parts.reserve(targets.size());
        for (const Variable var : targets) parts.push_back(Predicate::at_least(var));
        return {.target = Predicate::all(std::move(parts)), .banned = banned_};
    }

    /// Adds to the targets, if one run can fulfil them all.
    Verdict add_targets(const std::vector<Variable>& more, std::uint64_t allowance) {
        std::vector<Variable> targets = targets_;
        targets.insert(targets.end(), more.begin(), more.end());
        const Values end = problem_.after(plan_);
        Budget part(budget_, allowance);
        const bool fulfilled = std::ranges::all_of(targets, [&](Variable var) { return end[var] != 0; });
        Verdict verdict = fulfilled ? Verdict{true, plan_}
                                    : Solver(problem_.game, objective_for(targets)).plan(problem_.values, part);
        if (verdict.plan) {
            targets_ = std::move(targets);
            plan_ = *verdict.plan;
        }
        return verdict;
    }

    Status require(Variable var, const std::string& what) {
        const Verdict verdict = add_targets({var}, budget_.left());
        if (verdict.plan) return {};
        if (budget_.cancelled()) return cancellation();
        if (verdict.no()) return Error{ErrorCode::not_allowed, "no moves " + what};
        return Error{ErrorCode::too_large, "the search ran out of budget before it found moves that " + what};
    }

    Status plan_required() {
        const GoalRule* goal = problem_.rules().goal(problem_.state.names[Kind::goal].find(options_.goal));
        if (goal == nullptr && !options_.goal.empty()) {
            return Error{ErrorCode::unknown_id, "the rules have no goal " + in_quotes(options_.goal)};
        }
        if (goal == nullptr && !problem_.has_win() && !options_.all_items) {
            return Error{ErrorCode::invalid_input, "the rules have no `win`, so the ghost needs a goal to play for"};
        }
        if (problem_.has_win()) {
            if (Status won = require(problem_.game.win, "win the game from here"); !won) return won;
        }
        if (goal == nullptr) return {};
        const std::size_t index = problem_.goal_index(goal->self);
        named_goals_[index] = 1;
        return require(problem_.game.goals[index].var,
                       "complete " + in_quotes(goal->self.id) + (problem_.has_win() ? " and win the game" : ""));
    }

    /// Adds all of `wanted`, or else as many as it can. Returns those left out.
    std::vector<Variable> add_each_target(std::vector<Variable> wanted) {
        if (add_targets(wanted, budget_.left() / 4).plan) return {};
        std::erase_if(wanted, [&](Variable var) { return add_targets({var}, budget_.left() / 16).plan.has_value(); });
        return wanted;
    }

    void add_items() {
        Budget part(budget_, budget_.left() / 2);
        const auto obtainable = find_obtainable(problem_, plan_, part);
        std::vector<Variable> wanted;
        for (std::size_t item = 0; item < obtainable.size(); ++item) {
            if (obtainable[item].value_or(true)) wanted.push_back(problem_.game.items[item].got);
        }
        for (const Variable var : add_each_target(wanted)) {
            const auto item =
                std::ranges::find(problem_.game.items, var, &ItemVariables::got) - problem_.game.items.begin();
            const std::string& id = problem_.rules().items[item].self.id;
            warnings_.push_back(
                {.message = "found no run that gets " + in_quotes(id) + " along with the rest", .id = id});
        }
    }

    void add_side_goals(std::uint64_t seed) {
        Rng rng(seed);
        std::vector<std::size_t> open;
        for (std::size_t index = 0; index < named_goals_.size(); ++index) {
            if (named_goals_[index] == 0 && problem_.values[problem_.game.goals[index].var] == 0) open.push_back(index);
        }
        if (open.empty()) return;
        constexpr std::size_t most_side_goals = 6;
        for (std::size_t wanted = 1 + rng.below(std::min(open.size(), most_side_goals)); wanted > 0 && !open.empty();) {
            std::swap(open[rng.below(open.size())], open.back());
            if (add_targets({problem_.game.goals[open.back()].var}, budget_.left() / 32).plan) {
                named_goals_[open.back()] = 1;
                --wanted;
            }
            open.pop_back();
        }
    }

    /// Shortens several plans, each made without one thing that the best so far uses, and keeps the shortest.
    void shorten(Solver& solver) {
        constexpr std::uint64_t trials = 400'000;
        const std::uint64_t rounds = std::min<std::size_t>(plan_.size() / 2, 4000 / (solver.model().moves.size() + 1));
        const std::uint64_t scale = std::min<std::uint64_t>(trials, plan_.size() * plan_.size() * 16);
        plan_ = solver.shorten_plan(problem_.values, plan_, {.trials = 2 * trials}, budget_);
        Rng rng(1);
        for (std::uint64_t round = 1; round <= rounds && budget_.left() > 0 && !plan_.empty(); ++round) {
            Objective objective = objective_for(targets_);
            const MoveId banned = plan_[rng.below(plan_.size())].move;
            if (problem_.game.moves[banned].verb != Verb::go) objective.banned.push_back(banned);
            Solver other(problem_.game, objective);
            Budget part(budget_, 16 * other.relaxation().size());
            const Verdict found =
                (other.is_dead_end(problem_.values) ? solver : other).plan(problem_.values, part, round);
            if (!found.plan) continue;
            Plan rival = solver.shorten_plan(problem_.values, *found.plan, {.trials = scale, .seed = round}, budget_);
            if (rival.size() < plan_.size()) plan_ = std::move(rival);
        }
        plan_ = solver.shorten_plan(problem_.values, plan_, {.trials = 2 * scale, .seed = 1}, budget_);
    }

    [[nodiscard]] std::string purpose_of(std::size_t at, const Purpose& purpose) const {
        const Model& game = problem_.game;
        const Move& move = game.moves[plan_[at].move];
        std::string step = sentence(phrase_for(game, plan_[at]));
        const auto goal_name = [&](std::size_t goal) {
            return with_full_stop(problem_.rules().goals[goal].shown_name());
        };
        if (purpose.completes != Purpose::none) return step + " That completes: " + goal_name(purpose.completes);
        if (purpose.serves != Purpose::none) return step + " Needed for: " + goal_name(purpose.serves);
        if (purpose.enables == Purpose::none) return step + (move.load < 0 ? " That makes room." : "");
        if (game.moves[plan_[purpose.enables].move].is_assumption()) return step;
        return step + (move.verb == Verb::go ? " Next: " : " Needed for: ") +
               sentence(phrase_for(game, plan_[purpose.enables]));
    }

    [[nodiscard]] std::vector<GhostMove> describe(const std::vector<PlannedAction>& actions) const {
        const std::vector<Purpose> purposes = find_purposes(problem_.game, problem_.values, plan_, named_goals_);
        std::vector<GhostMove> moves;
        Values values = problem_.values;
        std::size_t done = 0;
        for (const auto& [action, at] : actions) {
            for (; done < at; ++done) problem_.game.make(values, plan_[done]);
            const Move& move = problem_.game.moves[plan_[at].move];
            GhostMove& made = moves.emplace_back(GhostMove{.action = action, .purpose = purpose_of(at, purposes[at])});
            if (purposes[at].goal != Purpose::none) made.goal = problem_.rules().goals[purposes[at].goal].self.id;
            if (action.verb == move.verb) {
                made.skill = skill_in(problem_.state, move.skill).id;
                made.details = skill_steps(problem_.game, problem_.state, plan_[at], values);
                made.steps = texts_of(made.details);
            }
            if (made.details.empty()) made.details = {whole_step(problem_.game, plan_[at], values, action)};
        }
        return moves;
    }

    const Problem& problem_;
    const GhostOptions& options_;
    const std::vector<MoveId>& banned_;
    std::vector<Warning>& warnings_;
    Budget budget_;
    Marks named_goals_;
    std::vector<Variable> targets_;
    Plan plan_;
};

}  // namespace

Result<std::vector<GhostMove>> plan_walkthrough(const Problem& problem, const GhostOptions& options,
                                                const std::vector<MoveId>& banned, std::vector<Warning>& warnings) {
    return WalkthroughPlanner(problem, options, banned, warnings).run();
}

}  // namespace waymark::detail::journey
