#pragma once

#include <string>

#include "projections/journey/model/problem.hpp"
#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {

struct Loss {
    /// "item:lamp"
    std::string subject;
    /// "is out of reach at Cellar, and is needed to go to Cave"
    std::string why;
};

/// What a fatal move puts out of reach. Of the facts that the relaxed game has before it and not after, these are
/// minimal sets that would restore the win, found by deletion. Where the relaxed game sees no harm, they are what the
/// move uses up or shuts. `solver` is for the win.
[[nodiscard]] std::vector<Loss> find_losses(const Problem& problem, Solver& solver, const Values& before, MoveId fatal);

}  // namespace waymark::detail::journey
