#include "projections/journey/softlocks/relevance.hpp"

#include <algorithm>

namespace waymark::detail::journey {

Marks renewable_cells(const Model& model, const std::function<bool(MoveId)>& permitted) {
    std::vector<const Move*> waiting;
    for (MoveId id = 0; id < model.moves.size(); ++id) {
        if (model.moves[id].is_repeatable_recipe() && permitted(id)) waiting.push_back(&model.moves[id]);
    }
    Marks renewable(model.meanings.size());
    const auto runs = [&](const Move* move) {
        if (std::ranges::any_of(move->takes, [&](const Lot& lot) { return renewable[lot.cell] == 0; })) return false;
        for (const Lot& lot : move->gives) renewable[lot.cell] = 1;
        return true;
    };
    while (std::erase_if(waiting, runs) > 0) {
    }
    return renewable;
}

Relevance::Relevance(const Model& model, const std::function<bool(Cell)>& is_scarce)
    : model_(model), cells_(model.meanings.size()), moves_(model.moves.size()) {
    for (Cell cell = 0; cell < fixed_cells; ++cell) mark(cell);
    mark(model.win);
    while (std::exchange(grew_, false)) {
        for (const Goal& goal : model.goals) follow(goal);
        for (MoveId id = 0; id < moves_.size(); ++id) follow(id, is_scarce);
    }
}

void Relevance::mark(Cell cell) { grew_ |= std::exchange(cells_[model_.owner(cell)], 1) == 0; }

void Relevance::mark(const Test& test) {
    test.each_threshold([&](const Test& leaf) { mark(leaf.cell); });
}

void Relevance::follow(const Goal& goal) {
    if (!matters(goal.cell) && std::ranges::none_of(goal.unlocks, [&](Cell cell) { return matters(cell); })) return;
    mark(goal.cell);
    mark(goal.test);
}

void Relevance::follow(MoveId id, const std::function<bool(Cell)>& is_scarce) {
    const Move& move = model_.moves[id];
    const auto helps = [&](const Lot& lot) { return matters(lot.cell); };
    const auto harms = [&](const Lot& lot) { return matters(lot.cell) && is_scarce(lot.cell); };
    if (moves_[id] != 0 || !move.enabled) return;
    if (move.verb != Verb::go && std::ranges::none_of(move.gives, helps) && std::ranges::none_of(move.takes, harms))
        return;
    moves_[id] = 1;
    mark(move.test);
    for (const Lot& lot : move.takes) mark(lot.cell);
    for (const Cell cell : move.absent) mark(cell);
}

}  // namespace waymark::detail::journey
