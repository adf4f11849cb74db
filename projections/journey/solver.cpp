#include "projections/journey/solver.hpp"

#include "projections/journey/search/negation.hpp"
#include "projections/journey/search/regression.hpp"

namespace waymark::detail::journey {

Solver::Solver(const Model& game, const Objective& objective)
    : model_(game.focused(objective)), travel_(model_), relaxation_(model_) {}

Verdict Solver::plan(const Values& values, Budget& budget, std::uint64_t seed) {
    return search(values, budget, true, seed);
}

Verdict Solver::decide(const Values& values, Budget& budget) { return search(values, budget, false, 0); }

bool Solver::is_dead_end(const Values& values) {
    const Values start = model_.project(values);
    const Outcome outcome = model_.outcome(start);
    return model_.exact && (outcome == Outcome::failed || (outcome == Outcome::open && relaxation_.is_dead_end(start)));
}

Plan Solver::shorten_plan(const Values& values, const Plan& plan, const ShortenOptions& options, const Budget& budget) {
    return journey::shorten_plan(model_, travel_, model_.project(values), plan, options, budget);
}

const Dominance& Solver::dominance() {
    if (!dominance_) dominance_ = std::make_unique<Dominance>(model_);
    return *dominance_;
}

bool Solver::saturates() const {
    constexpr std::int32_t roomy = 32;
    return model_.capacity.value_or(roomy) >= roomy;
}

Verdict Solver::saturate(const Values& values, Budget& budget, bool needs_plan) {
    return plan_by_saturation(dominance(), travel_, relaxation_, model_.project(values), budget, needs_plan);
}

AbstractGraph& Solver::graph() {
    if (!graph_) graph_ = std::make_unique<AbstractGraph>(model_, relaxation_, options_);
    return *graph_;
}

bool Solver::refine_graph() {
    constexpr std::int32_t largest_scale = 16;
    if (graph().can_pool()) {
        options_.pools = false;
    } else if (options_.scale < largest_scale) {
        options_ = {.scale = options_.scale * 2};
    } else {
        return false;
    }
    graph_.reset();
    return true;
}

std::optional<bool> Solver::consult_graph(const Values& start, Budget& budget) {
    for (;;) {
        const AbstractGraph::Node root = graph().node(graph().explore(start, budget));
        if (!root.may_win) return false;
        if (root.wins && model_.only_wins) return true;
        // A must edge may gain more than it says, and so run into what the objective must avoid. Without pools it may
        // be ruled out.
        const bool finer_may_tell = root.wins ? graph().can_pool() : root.complete;
        if (!finer_may_tell || !refine_graph()) return std::nullopt;
    }
}

Verdict Solver::search(const Values& values, Budget& budget, bool needs_plan, std::uint64_t seed) {
    const Values start = model_.project(values);
    if (!model_.monotone && !model_.exact) return {};
    Verdict known;
    // A greedy search on a plateau seldom recovers, so the planner starts afresh each round with other preferences.
    const std::uint64_t size = relaxation_.size();
    std::uint64_t allowance = 512 + std::min(size * size / 256, 8 * size);
    bool may_saturate = model_.monotone || saturates();
    bool may_refine = !model_.monotone;
    for (std::uint64_t round = 0; round == 0 || budget.left() > 0; ++round) {
        if (may_refine && !known.possible && round % 2 == 1) {
            Budget refining(budget, std::min(allowance * 16, budget.left() / 3 * 2));
            if (Verdict refined = refine_negations(model_, start, refining); refined.possible) return refined;
            may_refine = refining.left() == 0;
        }
        // It has one answer, so a caller who asks for variety gets the planner's first.
        if (may_saturate && !known.possible && round % 2 == (seed == 0 && saturates() ? 0 : 1)) {
            Budget saturating(budget, std::min(allowance * 8, budget.left() / (model_.monotone ? 2 : 4)));
            known = saturate(start, saturating, needs_plan);
            if (known.plan || known.no() || (known.yes() && !needs_plan)) break;
            may_saturate = saturating.left() == 0 && saturates();
        }
        Budget planning(budget, std::min(allowance * 8, may_refine && round == 0 ? budget.left() / 2 : UINT64_MAX));
        Verdict found =
            find_plan(model_, travel_, relaxation_, start, planning, {.seed = seed + round, .patience = allowance});
        if (found.yes() || (found.no() && model_.exact)) return found;
        if (found.no()) break;
        if (round % 2 == 0) continue;
        if (!known.possible && model_.exact) {
            Budget proving(budget, allowance * 8);
            known.possible = consult_graph(start, proving);
            if (known.no() || (known.yes() && !needs_plan)) break;
        }
        allowance *= 2;
    }
    return known;
}

}  // namespace waymark::detail::journey
