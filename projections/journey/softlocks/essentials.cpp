#include "projections/journey/softlocks/essentials.hpp"

#include "projections/journey/softlocks/relevance.hpp"

namespace waymark::detail::journey {

namespace {

void assume_dropped(Test& test, const Relevance& relevance) {
    if (test.form == Test::Form::at_least && !relevance.matters(test.cell)) test = {};
    for (Test& part : test.parts) assume_dropped(part, relevance);
}

}  // namespace

Essentials::Essentials(const Model& whole) : model(whole) {
    const Marks renewable = renewable_cells(whole, [](MoveId) { return true; });
    const Relevance relevance(whole,
                              [&](Cell cell) { return renewable[cell] == 0 || !whole.meanings[cell].is_held(); });
    const auto is_dropped = [&](Cell cell) { return !relevance.matters(cell); };
    for (Cell cell = 0; cell < model.meanings.size(); ++cell) {
        if (is_dropped(cell)) dropped.push_back(cell);
    }
    std::erase_if(model.goals, [&](const Goal& goal) { return is_dropped(goal.cell); });
    for (Goal& goal : model.goals) std::erase_if(goal.unlocks, is_dropped);
    for (MoveId id = 0; id < model.moves.size(); ++id) {
        Move& move = model.moves[id];
        idle.push_back(relevance.is_idle(id) ? 1 : 0);
        assume_dropped(move.test, relevance);
        std::erase_if(move.absent, is_dropped);
        std::erase_if(move.takes, [&](const Lot& lot) { return is_dropped(lot.cell); });
        std::erase_if(move.gives, [&](const Lot& lot) { return is_dropped(lot.cell); });
    }
}

}  // namespace waymark::detail::journey
