#include "projections/journey/items.hpp"

#include "projections/journey/search/waypoints.hpp"
#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {

std::vector<std::optional<bool>> find_obtainable(const Problem& problem, const Plan& known, Budget& budget) {
    const Model& game = problem.game;
    std::vector<std::optional<bool>> obtainable(game.items.size());
    const auto note_items = [&](const Values& values) {
        for (std::size_t item = 0; item < obtainable.size(); ++item) {
            if (game.items[item].had().holds(values)) obtainable[item] = true;
        }
    };
    const auto follow = [&](Values values, const Plan& plan) {
        note_items(values);
        for (const MoveId id : plan) {
            game.make(values, game.moves[id]);
            note_items(values);
        }
    };
    follow(problem.values, known);
    const std::vector<Waypoint> waypoints = waypoints_along(game, problem.values, known);

    for (std::size_t item = 0; item < obtainable.size(); ++item) {
        if (obtainable[item]) continue;
        Solver solver(game, {game.items[item].had()});
        // Most items are a short detour from late in the known plan.
        for (auto waypoint = waypoints.begin(); waypoint != waypoints.end() && !obtainable[item]; ++waypoint) {
            Budget quick(budget, solver.relaxation().size());
            if (const auto plan = solver.plan(waypoint->values, quick).plan) follow(waypoint->values, *plan);
        }
        if (obtainable[item]) continue;
        Budget part(budget, budget.left() / 4);
        const Verdict verdict = solver.plan(problem.values, part);
        obtainable[item] = verdict.possible;
        if (verdict.plan) follow(problem.values, *verdict.plan);
    }
    return obtainable;
}

}  // namespace waymark::detail::journey
