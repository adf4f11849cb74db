#include "projections/journey/softlocks/bounds.hpp"

#include <algorithm>

namespace waymark::detail::journey {

Bounds::Bounds(const Model& model, std::int32_t scale) : model_(model), bounds_(model.meanings.size(), cell_limit + 1) {
    std::vector<std::int64_t> needed(bounds_.size());
    Marks endless(bounds_.size());
    model.each_test([&](const Test& test) {
        test.each_threshold(
            [&](const Test& leaf) { needed[leaf.cell] = std::max<std::int64_t>(needed[leaf.cell], leaf.number); });
    });
    std::int32_t counted_recipe = -1;
    for (const Move& move : model.moves) {
        if (!move.enabled || move.verb != Verb::use || std::exchange(counted_recipe, move.subject) == move.subject)
            continue;
        for (const Lot& lot : move.takes) needed[lot.cell] += lot.count;
        if (!move.absent.empty()) continue;
        for (const Lot& lot : move.gives) endless[lot.cell] = 1;
    }
    for (Cell cell = 0; cell < bounds_.size(); ++cell) {
        const Meaning& meaning = model.meanings[cell];
        const Cell source = meaning.role == Meaning::Role::pile ? model.items[meaning.item].carried : cell;
        const bool is_limited = meaning.only_rises() || (meaning.is_held() && model.capacity);
        if (is_limited || endless[source] == 0) continue;
        const std::int64_t bound = (needed[source] + 1) * scale;
        bounds_[cell] = static_cast<std::int32_t>(std::clamp<std::int64_t>(bound, 2, cell_limit));
        bounded_.push_back(cell);
    }
}

void Bounds::cut(Cells& cells) const {
    for (const Cell cell : bounded_) cells[cell] = std::min(cells[cell], bounds_[cell]);
}

void Bounds::make(Cells& cells, const Move& move) const {
    const bool adds_to_any = move.verb == Verb::drop && is_any(cells, move.gives.front().cell);
    model_.make(cells, move);
    for (const Lot& lot : move.takes) cells[lot.cell] = std::min(cells[lot.cell], bounds_[lot.cell]);
    for (const Lot& lot : move.gives) cells[lot.cell] = std::min(cells[lot.cell], bounds_[lot.cell]);
    if (adds_to_any) set_any(cells, move.gives.front().cell);
}

void Bounds::raise(Cells& cells) const {
    for (const Cell cell : bounded_) {
        if (is_vague(cells, cell)) cells[cell] = cell_limit;
    }
}

bool Bounds::each_case(Cells& cells, std::span<const Lot> takes, const std::function<bool(Cells&, bool)>& visit,
                       bool least) const {
    while (!takes.empty() && !is_vague(cells, takes.front().cell)) takes = takes.subspan(1);
    if (takes.empty()) return visit(cells, least);
    const Lot lot = takes.front();
    const bool any = is_any(cells, lot.cell);
    const std::int32_t bound = bounds_[lot.cell];
    for (std::int32_t count = any ? lot.count : bound; count <= bound + lot.count; ++count) {
        Cells one = cells;
        one[lot.cell] = count;
        const bool is_least = least && !any && count == bound;
        if (!each_case(one, takes.subspan(1), visit, is_least)) return false;
    }
    return true;
}

}  // namespace waymark::detail::journey
