#include "projections/journey/items.hpp"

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
    /// Returns a few of the states on the way.
    const auto follow = [&](Cells cells, const Plan& plan) {
        constexpr std::size_t stops = 16;
        std::vector<Cells> passed;
        note_items(cells);
        for (std::size_t done = 0; done < plan.size(); ++done) {
            if ((plan.size() - 1 - done) % (plan.size() / stops + 1) == 0) passed.push_back(cells);
            game.make(cells, game.moves[plan[done]]);
            note_items(cells);
        }
        return passed;
    };
    const std::vector<Cells> passed = follow(outset.cells, known);

    for (std::size_t item = 0; item < obtainable.size(); ++item) {
        if (obtainable[item]) continue;
        Solver solver(game, {game.items[item].had()});
        // Most items are a short detour from late in the known plan.
        for (auto from = passed.rbegin(); from != passed.rend() && !obtainable[item]; ++from) {
            Effort glance(effort, solver.relaxation().size());
            if (const auto plan = solver.plan(*from, glance).plan) follow(*from, *plan);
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
