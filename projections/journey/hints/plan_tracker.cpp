#include "projections/journey/hints/plan_tracker.hpp"

#include "projections/journey/hints/purposes.hpp"

namespace waymark::detail {

using namespace journey;

std::optional<bool> PlanTracker::can_win(const Values& values, Budget& budget) {
    const Values focused = solver_.model().project(values);
    if (!plan_.empty() && states_.find(focused)) return true;
    return solver_.decide(focused, budget).possible;
}

std::optional<bool> PlanTracker::follow(const Values& values, Budget& budget) {
    const Model& model = solver_.model();
    const Values start = model.project(values);
    if (const auto known = plan_.empty() ? std::nullopt : states_.find(start)) {
        done_ = positions_[*known];
        return true;
    }
    if (start == lost_) return false;

    const Verdict shortest = solver_.shortest_plan(start, budget);
    if (shortest.plan) {
        accept_plan(values, with_late_assumptions(model, start, *shortest.plan));
        return true;
    }

    // The plan is made from one fixed place of the player's component, and only its first task is chosen from where
    // they stand. So hints that know nothing of each other agree, and never send the player back and forth.
    Values anchor = start;
    anchor[place_var] = solver_.travel().reach(start).component.front();
    const Verdict verdict = shortest.no() ? shortest : solver_.plan(anchor, budget);
    if (verdict.no()) lost_ = start;
    if (!verdict.plan) return verdict.no() ? std::optional(false) : std::nullopt;
    const Plan general = solver_.shorten_plan(anchor, *verdict.plan, {}, budget);
    constexpr std::size_t first_moves = 24;
    std::optional<Plan> plan = refit(model, solver_.travel(), anchor, general, start, first_moves);
    if (!plan) {
        solver_.travel().reach(start).append_walk(anchor[place_var], plan.emplace());
        plan->insert(plan->end(), general.begin(), general.end());
    }
    accept_plan(values, with_late_assumptions(model, start, std::move(*plan)));
    return true;
}

void PlanTracker::accept_plan(Values values, Plan plan) {
    const Model& game = problem.game;
    plan_ = std::move(plan);
    done_ = 0;
    next_chapters_.clear();
    for (const auto& goals : find_completions(game, values, plan_, chapter_marks(problem))) {
        next_chapters_.push_back(goals.empty() ? Purpose::none : goals.front());
    }
    next_chapters_.push_back(problem.goal_index(problem.rules().win));
    for (std::size_t at = plan_.size(); at-- > 0;) {
        if (next_chapters_[at] == Purpose::none) next_chapters_[at] = next_chapters_[at + 1];
    }
    states_ = StateTable(values.size());
    positions_.clear();
    for (std::size_t at = 0; at < plan_.size(); ++at) {
        const std::uint32_t number = states_.insert(solver_.model().project(values)).first;
        positions_.resize(states_.size());
        positions_[number] = at;
        game.make(values, plan_[at]);
    }
}

}  // namespace waymark::detail
