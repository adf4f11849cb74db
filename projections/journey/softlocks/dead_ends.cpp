#include "projections/journey/softlocks/dead_ends.hpp"

#include <algorithm>

namespace waymark::detail::journey {

bool DeadEnds::is_hopeless(Cells cells) {
    bounds_.raise(cells);
    if (relaxation_.hopeful(cells)) return false;
    // Learning costs a run for each cell, so it waits until about as many have been spent without it.
    if (++unlearned_ * 2 > cells.size()) learn(std::move(cells));
    return true;
}

bool DeadEnds::seems_hopeless(const Cells& cells) {
    constexpr std::size_t patience = 64;
    constexpr std::size_t one_in = 16;
    if (is_known(cells)) return true;
    if (++hopeful_in_a_row_ > patience && hopeful_in_a_row_ % one_in != 0) return false;
    if (!is_hopeless(cells)) return false;
    hopeful_in_a_row_ = 0;
    return true;
}

bool DeadEnds::is_known(const Cells& cells) {
    const auto is_met = [&](const Limit& limit) {
        return cells[limit.cell] >= limit.least && cells[limit.cell] <= limit.most;
    };
    const auto found =
        std::ranges::find_if(known_, [&](const auto& limits) { return std::ranges::all_of(limits, is_met); });
    if (found == known_.end()) return false;
    std::rotate(known_.begin(), found, found + 1);
    return true;
}

void DeadEnds::learn(Cells cells) {
    constexpr std::size_t most_known = 32;
    unlearned_ = 0;
    std::vector<Limit> limits{{place_cell, cells[place_cell], cells[place_cell]}};
    for (Cell cell = fixed_cells; cell < cells.size(); ++cell) {
        const bool is_spent = model_.meanings[cell].role == Meaning::Role::used;
        const std::int32_t was = std::exchange(cells[cell], is_spent ? 0 : cell_limit);
        if (was == cells[cell] || !relaxation_.hopeful(cells)) continue;
        cells[cell] = was;
        limits.push_back({cell, is_spent ? was : 0, was});
    }
    if (known_.size() == most_known) known_.pop_back();
    known_.insert(known_.begin(), std::move(limits));
}

}  // namespace waymark::detail::journey
