#include "projections/journey/hints/plan_tracker.hpp"

#include <algorithm>

#include "projections/journey/hints/anchor.hpp"

namespace waymark::detail {

using namespace journey;

PlanTracker::PlanTracker(const State& state) : problem(state), solver_(problem.game) {
    for (const Ref& goal : problem.rules().chapters.value_or(std::vector<Ref>{}))
        chapters_.push_back(problem.goal_index(goal));
    if (problem.has_win()) chapters_.push_back(problem.goal_index(problem.rules().win));
}

std::optional<bool> PlanTracker::can_win(const Values& values, Budget& budget) {
    if (!plan_.empty() && states_.find(aim().model().project(values))) return true;
    return solver_.decide(values, budget).possible;
}

std::optional<bool> PlanTracker::follow(const Values& values, Budget& budget) {
    if (const auto known = plan_.empty() ? std::nullopt : states_.find(aim().model().project(values))) {
        done_ = positions_[*known];
        if (arranged_for_ == current_chapter(values)) return true;
        arranged_for_ = current_chapter(values);
        Plan rest(ahead().begin(), ahead().end());
        if (!moves_to_chapter(values, rest)) accept_plan(values, with_chapter_first(values, std::move(rest), budget));
        return true;
    }
    const Values start = solver_.model().project(values);
    if (start == lost_) return false;
    plan_.clear();
    detour_.reset();
    arranged_for_ = current_chapter(values);

    const Values anchor = anchor_of(solver_, start);
    const Verdict verdict = solver_.plan(anchor, budget);
    if (verdict.no()) lost_ = start;
    if (!verdict.plan) return verdict.no() ? std::optional(false) : std::nullopt;

    // The solver's states lack what the win does not read, and the chapters may.
    Values whole = values;
    for (Variable var = 0; var < whole.size(); ++var) whole[var] += anchor[var] - start[var];
    Plan plan = solver_.shorten_plan(anchor, *verdict.plan, {}, budget);
    if (!moves_to_chapter(whole, plan)) plan = with_chapter_first(whole, std::move(plan), budget);

    constexpr std::ptrdiff_t most_candidates = 24;
    const auto tasks =
        std::count_if(plan.begin(), plan.begin() + std::ptrdiff_t(moves_to_chapter(whole, plan).value_or(plan.size())),
                      [&](PlanStep step) { return problem.game.moves[step.move].verb != Verb::go; });
    const Model& model = aim().model();
    plan = fit_to_start(aim(), model.project(whole), plan, model.project(values),
                        std::clamp<std::ptrdiff_t>(tasks, 1, most_candidates));
    accept_plan(values, detour_ ? std::move(plan) : with_late_assumptions(model, start, std::move(plan)));
    return true;
}

std::size_t PlanTracker::current_chapter(const Values& values) const {
    return *std::find_if(chapters_.begin(), chapters_.end() - 1,
                         [&](std::size_t goal) { return values[problem.game.goals[goal].var] == 0; });
}

std::size_t PlanTracker::next_chapter(const Values& values) const {
    return *std::find_if(chapters_.begin(), chapters_.end() - 1, [&](std::size_t goal) {
        const Variable var = problem.game.goals[goal].var;
        return values[var] == 0 && end_[var] != 0;
    });
}

std::optional<std::size_t> PlanTracker::moves_to_chapter(Values values, const Plan& plan) const {
    const Variable current = problem.game.goals[current_chapter(values)].var;
    const auto completed = [&] {
        return std::ranges::count_if(chapters_,
                                     [&](std::size_t goal) { return values[problem.game.goals[goal].var] != 0; });
    };
    const auto before = completed();
    for (std::size_t done = 0; done < plan.size() && completed() == before;) {
        problem.game.make(values, plan[done++]);
        if (values[current] != 0) return done;
    }
    return std::nullopt;
}

Plan PlanTracker::with_chapter_first(const Values& values, Plan plan, Budget& budget) {
    if (budget.left() == 0) return plan;
    const Predicate chapter = Predicate::at_least(problem.game.goals[current_chapter(values)].var);
    Solver to_chapter(problem.game, {chapter});
    Budget part(budget, std::min<std::uint64_t>(budget.left() / 2, 64 * solver_.relaxation().size()));

    std::optional<Plan> first(std::in_place);
    Values then = values;
    for (auto step = plan.begin(); step != plan.end() && !chapter.holds(then); ++step)
        problem.game.make(then, first->emplace_back(*step));
    if (!chapter.holds(then)) first = to_chapter.plan(values, part).plan;
    if (!first) return plan;
    first = with_late_assumptions(to_chapter.model(), to_chapter.model().project(values),
                                  to_chapter.shorten_plan(values, *first, {}, part));

    then = problem.game.after(values, *first);
    const Model& model = solver_.model();
    std::optional<Plan> rest = refit(model, solver_.travel(), model.project(values), plan, model.project(then), 1);
    if (!rest) rest = solver_.plan(then, part).plan;
    if (!rest) return plan;
    rest = with_late_assumptions(model, model.project(then), solver_.shorten_plan(then, *rest, {}, part));
    first->insert(first->end(), rest->begin(), rest->end());
    detour_.emplace(problem.game, Objective{Predicate::all({Predicate::at_least(problem.game.win), chapter})});
    return std::move(*first);
}

void PlanTracker::accept_plan(Values values, Plan plan) {
    plan_ = std::move(plan);
    done_ = 0;
    states_ = StateTable(values.size());
    positions_.clear();
    for (std::size_t at = 0; at < plan_.size(); ++at) {
        const std::uint32_t number = states_.insert(aim().model().project(values)).first;
        positions_.resize(states_.size());
        positions_[number] = at;
        problem.game.make(values, plan_[at]);
    }
    end_ = std::move(values);
}

}  // namespace waymark::detail
