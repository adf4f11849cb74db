#include "projections/journey/items.hpp"

#include "projections/journey/search/stops.hpp"
#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {

std::vector<std::optional<bool>> find_obtainable(const Outset& outset, const Plan& known, Effort& effort) {
    const Model& game = outset.game;
    std::vector<std::optional<bool>> obtainable(game.items.size());
    const auto note_items = [&](const Cells& cells) {
        for (std::size_t item = 0; item < obtainable.size(); ++item) {
            if (game.items[item].had().holds(cells)) obtainable[item] = true;
        }
    };
    const auto follow = [&](Cells cells, const Plan& plan) {
        note_items(cells);
        for (const MoveId id : plan) {
            game.make(cells, game.moves[id]);
            note_items(cells);
        }
    };
    follow(outset.cells, known);
    const std::vector<Stop> stops = stops_along(game, outset.cells, known);

    for (std::size_t item = 0; item < obtainable.size(); ++item) {
        if (obtainable[item]) continue;
        Solver solver(game, {game.items[item].had()});
        // Most items are a short detour from late in the known plan.
        for (auto stop = stops.begin(); stop != stops.end() && !obtainable[item]; ++stop) {
            Effort glance(effort, solver.relaxation().size());
            if (const auto plan = solver.plan(stop->cells, glance).plan) follow(stop->cells, *plan);
        }
        if (obtainable[item]) continue;
        Effort part(effort, effort.left() / 4);
        const Verdict verdict = solver.plan(outset.cells, part);
        obtainable[item] = verdict.possible;
        if (verdict.plan) follow(outset.cells, *verdict.plan);
    }
    return obtainable;
}

}  // namespace waymark::detail::journey
