#include <algorithm>

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

namespace {

/// Marks the cells that the quest can feel: those that moves read, and those behind the goals that feed them.
Marks cells_read(const Model& model) {
    Marks read(model.meanings.size());
    const auto mark = [&](const Test& test) {
        test.each_threshold([&](const Test& leaf) { read[leaf.cell] = read[leaf.other] = 1; });
    };
    for (Cell cell = 0; cell < read.size(); ++cell) {
        const Meaning& meaning = model.meanings[cell];
        read[cell] =
            cell < fixed_cells || cell == model.win || !meaning.only_rises() || meaning.role == Meaning::Role::used;
    }
    for (const Move& move : model.moves) {
        if (!move.enabled) continue;
        mark(move.test);
        for (const Test& way : move.earlier_ways) mark(way);
    }
    Marks followed(model.goals.size());
    for (bool changed = true; changed;) {
        changed = false;
        for (std::size_t index = followed.size(); index-- > 0;) {
            const Goal& goal = model.goals[index];
            const auto is_read = [&](Cell cell) { return read[cell] != 0; };
            if (followed[index] != 0 || !(is_read(goal.cell) || std::ranges::any_of(goal.unlocks, is_read))) continue;
            followed[index] = read[goal.cell] = 1;
            mark(goal.test);
            changed = true;
        }
    }
    return read;
}

}  // namespace

Model Model::focused(const Quest& quest) const {
    Model result = *this;
    result.only_wins = !quest.target && !quest.avoid;
    result.goals.push_back({target_cell, quest.target.value_or(Test::at_least(win))});
    if (quest.avoid) result.goals.push_back({avoid_cell, *quest.avoid});
    for (const MoveId id : quest.banned) result.moves[id].enabled = false;

    const Marks read = cells_read(result);
    const auto unread = [&](Cell cell) { return read[cell] == 0; };
    std::erase_if(result.goals, [&](const Goal& goal) { return unread(goal.cell); });
    for (Goal& goal : result.goals) std::erase_if(goal.unlocks, unread);
    for (Move& move : result.moves) {
        std::erase_if(move.gives, [&](const Lot& lot) { return unread(lot.cell); });
        if (move.is_assumption() && unread(static_cast<Cell>(move.subject))) move.enabled = false;
    }
    for (Cell cell = 0; cell < read.size(); ++cell) {
        if (unread(cell)) result.forgotten.push_back(cell);
    }
    result.drop_disabled();
    return result;
}

}  // namespace waymark::detail::journey
