#include "projections/journey/softlocks/state_graph.hpp"

#include <algorithm>
#include <map>

#include "projections/journey/search/state_table.hpp"
#include "projections/journey/softlocks/move_kind.hpp"

namespace waymark::detail::journey {

namespace {

struct StateGraph {
    struct Step {
        std::uint32_t from = 0;
        MoveId move = no_move;
    };
    /// By state, the steps into it. The first is on a shortest path.
    std::vector<std::vector<Step>> arrivals = std::vector<std::vector<Step>>(1);
    std::vector<std::uint32_t> won;
    std::vector<std::uint32_t> unexplored;

    StateGraph(Solver& solver, const Values& start, Budget& budget) {
        const Model& model = solver.model();
        StateTable states(start.size());
        states.insert(start);
        std::size_t steps = 0;
        bool has_budget = true;
        Values values;
        Values next;
        for (std::uint32_t number = 0; number < states.size(); ++number) {
            states.unpack(number, values);
            if (model.is_out_of_range(values) || (!has_budget && model.outcome(values) == Outcome::open)) {
                unexplored.push_back(number);
            } else if (model.outcome(values) == Outcome::reached) {
                won.push_back(number);
            } else if (!solver.is_dead_end(values)) {
                const std::size_t before = steps;
                model.each_move(values, [&](MoveId id) {
                    next = values;
                    model.make(next, model.moves[id]);
                    const std::uint32_t to = states.insert(next).first;
                    arrivals.resize(states.size());
                    arrivals[to].push_back({number, id});
                    ++steps;
                });
                has_budget = budget.spend(states.bytes() + 64 * states.size() + 16 * steps,
                                          steps - before + solver.relaxation().size() / 128);
            }
        }
    }

    /// Marks the states from which one of `ends` can be reached.
    [[nodiscard]] Marks leading_to(std::vector<std::uint32_t> ends) const {
        Marks leads(arrivals.size());
        for (const std::uint32_t end : ends) leads[end] = 1;
        while (!ends.empty()) {
            const std::uint32_t state = ends.back();
            ends.pop_back();
            for (const Step& step : arrivals[state]) {
                if (std::exchange(leads[step.from], 1) == 0) ends.push_back(step.from);
            }
        }
        return leads;
    }

    [[nodiscard]] Plan path_to(std::uint32_t state) const {
        Plan plan;
        for (; state != 0; state = arrivals[state].front().from) plan.push_back({arrivals[state].front().move});
        std::ranges::reverse(plan);
        return plan;
    }
};

}  // namespace

Softlocks softlocks_in_state_graph(Solver& solver, const Values& start, Budget& budget) {
    const Model& model = solver.model();
    if (!model.exact) return {};
    const StateGraph graph(solver, model.project(start), budget);
    const Marks wins = graph.leading_to(graph.won);
    const Marks may_win = graph.leading_to(graph.unexplored);
    std::map<MoveKind, StateGraph::Step> earliest;
    for (std::uint32_t state = 0; state < wins.size(); ++state) {
        if (wins[state] != 0 || may_win[state] != 0) continue;
        for (const StateGraph::Step& step : graph.arrivals[state]) {
            if (wins[step.from] == 0) continue;
            StateGraph::Step& known = earliest.try_emplace(kind_of(model.moves[step.move]), step).first->second;
            if (step.from < known.from) known = step;
        }
    }
    Softlocks softlocks{.exhaustive = graph.unexplored.empty()};
    for (const auto& [kind, step] : earliest) softlocks.found.push_back({graph.path_to(step.from), step.move});
    return softlocks;
}

}  // namespace waymark::detail::journey
