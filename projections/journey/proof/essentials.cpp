#include "projections/journey/proof/essentials.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

/// The cells that repeatable recipes can fill from nothing.
Marks renewable_cells(const Model& model) {
    Marks renewable(model.meanings.size());
    for (bool grew = true; grew;) {
        grew = false;
        for (const Move& move : model.moves) {
            const auto renews = [&](const Lot& lot) { return renewable[lot.cell] != 0; };
            if (!move.enabled || move.verb != Verb::use || !move.absent.empty()) continue;
            if (!std::ranges::all_of(move.takes, renews)) continue;
            for (const Lot& lot : move.gives) {
                if (model.meanings[lot.cell].is_held()) grew |= std::exchange(renewable[lot.cell], 1) == 0;
            }
        }
    }
    return renewable;
}

/// What matters to the target. An item matters with all its cells or none.
class Relevance {
public:
    explicit Relevance(const Model& model)
        : moves(model.moves.size()), model_(model), cells_(model.meanings.size()), items_(model.items.size()) {
        for (Cell cell = 0; cell < fixed_cells; ++cell) mark(cell);
        mark(model.win);
        const Marks renewable = renewable_cells(model);
        while (std::exchange(grew_, false)) {
            for (const Goal& goal : model.goals) follow(goal);
            for (MoveId id = 0; id < moves.size(); ++id) follow(id, renewable);
        }
    }

    [[nodiscard]] bool matters(Cell cell) const {
        const std::int32_t item = model_.meanings[cell].item;
        return (item >= 0 ? items_[item] : cells_[cell]) != 0;
    }

    Marks moves;

private:
    void mark(Cell cell) {
        const std::int32_t item = model_.meanings[cell].item;
        grew_ |= std::exchange(item >= 0 ? items_[item] : cells_[cell], 1) == 0;
    }
    void mark(const Test& test) {
        test.each_threshold([&](const Test& leaf) { mark(leaf.cell); });
    }

    void follow(const Goal& goal) {
        if (!matters(goal.cell) && std::ranges::none_of(goal.unlocks, [&](Cell cell) { return matters(cell); })) return;
        mark(goal.cell);
        mark(goal.test);
    }

    void follow(MoveId id, const Marks& renewable) {
        const Move& move = model_.moves[id];
        const auto helps = [&](const Lot& lot) { return matters(lot.cell); };
        const auto harms = [&](const Lot& lot) { return matters(lot.cell) && renewable[lot.cell] == 0; };
        if (moves[id] != 0 || !move.enabled) return;
        if (move.verb != Verb::go && std::ranges::none_of(move.gives, helps) && std::ranges::none_of(move.takes, harms))
            return;
        moves[id] = 1;
        mark(move.test);
        for (const Lot& lot : move.takes) mark(lot.cell);
        for (const Cell cell : move.absent) mark(cell);
    }

    const Model& model_;
    Marks cells_;
    Marks items_;
    bool grew_ = false;
};

void assume_dropped(Test& test, const Relevance& relevance) {
    if (test.form == Test::Form::at_least && !relevance.matters(test.cell)) test = {};
    for (Test& part : test.parts) assume_dropped(part, relevance);
}

}  // namespace

Essentials::Essentials(const Model& whole) : model(whole) {
    const Relevance relevance(whole);
    const auto is_dropped = [&](Cell cell) { return !relevance.matters(cell); };
    for (Cell cell = 0; cell < model.meanings.size(); ++cell) {
        if (is_dropped(cell)) dropped.push_back(cell);
    }
    std::erase_if(model.goals, [&](const Goal& goal) { return is_dropped(goal.cell); });
    for (Goal& goal : model.goals) std::erase_if(goal.unlocks, is_dropped);
    for (MoveId id = 0; id < model.moves.size(); ++id) {
        Move& move = model.moves[id];
        idle.push_back(relevance.moves[id] == 0 ? 1 : 0);
        assume_dropped(move.test, relevance);
        std::erase_if(move.absent, is_dropped);
        std::erase_if(move.takes, [&](const Lot& lot) { return is_dropped(lot.cell); });
        std::erase_if(move.gives, [&](const Lot& lot) { return is_dropped(lot.cell); });
    }
}

}  // namespace waymark::detail::journey
