#pragma once

#include "projections/journey/model/problem.hpp"
#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {

/// Things to add to a new game.
using Gift = std::vector<Delta>;

struct Gifts {
    std::vector<Gift> all;
    /// So many of the first are equally likely causes.
    std::size_t likeliest = 0;
};

/// Abduction, for a game that cannot be won: gifts that are each proved to mend it, the likeliest cause first. They
/// are single things if any will do, and otherwise one set from which nothing can be left out. The relaxation proposes
/// and orders them. Flags that stand for the ending are the last resort. `solver` is for the win.
[[nodiscard]] Gifts find_gifts(const Problem& problem, Solver& solver, Budget& budget);

}  // namespace waymark::detail::journey
