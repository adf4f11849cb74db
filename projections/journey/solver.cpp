#include "projections/journey/solver.hpp"

#include "projections/journey/search/state_search.hpp"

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
    return model_.exact && (outcome == Outcome::failed || (outcome == Outcome::open && !relaxation_.may_reach(start)));
}

Plan Solver::shorten_plan(const Values& values, const Plan& plan, const ShortenOptions& options, const Budget& budget) {
    if (!model_.monotone) return eliminate_moves(model_, model_.project(values), plan, budget);
    return journey::shorten_plan(model_, travel_, model_.project(values), plan, options, budget);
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
    if (!model_.monotone) return model_.exact ? search_states(model_, relaxation_, start, budget) : Verdict{};
    Verdict known;
    // The planner and the abstract graph take turns, with more to spend each round. A greedy search on a plateau
    // seldom recovers, so the planner starts afresh with other preferences.
    std::uint64_t allowance = 512 + relaxation_.size() * relaxation_.size() / 256;
    for (std::uint64_t round = 0; round == 0 || budget.left() > 0; ++round) {
        Budget planning(budget, allowance * 8);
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
