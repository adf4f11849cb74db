#include "projections/journey/hints/anchor.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

/// One for each unit that the player carries and cannot make again. With the others in storage, a plan might make more
/// of them every time, rather than fetch them.
Plan drops_at(const Model& model, std::int32_t place, const Values& values) {
    const Marks renewable = renewable_variables(model, [](MoveId) { return true; });
    Plan drops;
    for (const MoveId id : model.sites[place].local_moves) {
        const Move& move = model.moves[id];
        if (move.verb == Verb::drop && renewable[move.takes.front().var] == 0)
            drops.insert(drops.end(), values[move.takes.front().var], PlanStep{id});
    }
    return drops;
}

}  // namespace

Values anchor_of(Solver& solver, const Values& start) {
    const Model& model = solver.model();
    const std::vector<std::int32_t>& component = solver.travel().reach(start).component;
    Values anchor = start;
    anchor[place_var] = component.front();
    const auto hub = std::ranges::find_if(component, [&](std::int32_t place) { return model.sites[place].storage; });
    if (solver.saturates() || hub == component.end() || start[load_var] > *model.capacity) return anchor;

    Values stored = start;
    stored[place_var] = *hub;
    for (const PlanStep drop : drops_at(model, *hub, start)) {
        model.apply(stored, model.moves[drop.move], 1);
        if (!model.is_settled(stored)) return anchor;
    }
    return stored;
}

Plan fit_to_start(Solver& solver, const Values& anchor, const Plan& plan, const Values& start, std::size_t candidates) {
    const Model& model = solver.model();
    Values origin = start;
    origin[place_var] = anchor[place_var];
    const Plan all_drops = origin == anchor ? Plan() : drops_at(model, anchor[place_var], start);

    // What the player carries need not be fetched. `fetches` has the steps that would, in order.
    Plan drops = all_drops;
    std::vector<std::pair<std::size_t, PlanStep>> fetches;
    for (std::size_t at = 0; at < plan.size(); ++at) {
        const Move& move = model.moves[plan[at].move];
        if (move.verb != Verb::take || move.from != anchor[place_var] || plan[at].times != 1) continue;
        const auto drop =
            std::ranges::find(drops, move.subject, [&](PlanStep step) { return model.moves[step.move].subject; });
        if (drop == drops.end()) continue;
        fetches.emplace_back(at, *drop);
        drops.erase(drop);
    }
    // What is never needed is put away first, and then what is needed last.
    const std::size_t unneeded = drops.size();
    for (std::size_t count = 0; count <= all_drops.size(); ++count) {
        if (count > unneeded) {
            drops.push_back(fetches.back().second);
            fetches.pop_back();
        }
        Plan draft(drops.begin(), drops.begin() + std::ptrdiff_t(count));
        for (std::size_t at = 0; at < plan.size(); ++at) {
            if (std::ranges::count(fetches, at, &std::pair<std::size_t, PlanStep>::first) == 0)
                draft.push_back(plan[at]);
        }
        const std::size_t skipped = std::min(fetches.size(), candidates - 1);
        if (auto fitted = refit(model, solver.travel(), origin, draft, start, count + candidates - skipped))
            return std::move(*fitted);
    }
    Plan whole;
    solver.travel().reach(start).append_walk(anchor[place_var], whole);
    whole.insert(whole.end(), all_drops.begin(), all_drops.end());
    whole.insert(whole.end(), plan.begin(), plan.end());
    return whole;
}

}  // namespace waymark::detail::journey
