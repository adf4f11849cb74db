#pragma once

#include "projections/journey/search/relaxation.hpp"
#include "projections/journey/softlocks/bounds.hpp"

namespace waymark::detail::journey {

/// Spares the atlas most runs of the relaxed game. Having less never gives that game more hope, so one hopeless state,
/// made as rich as it can be while it stays hopeless, settles all that are no richer.
class DeadEnds {
public:
    DeadEnds(const Model& model, const Bounds& bounds, Relaxation& relaxation)
        : model_(model), bounds_(bounds), relaxation_(relaxation) {}

    /// Asks the relaxed game.
    [[nodiscard]] bool is_hopeless(Cells cells);
    /// The same, but only now and then while the answer keeps being no.
    [[nodiscard]] bool seems_hopeless(const Cells& cells);
    /// Goes by earlier answers alone.
    [[nodiscard]] bool is_known(const Cells& cells);

private:
    struct Limit {
        Cell cell;
        std::int32_t least;
        std::int32_t most;
    };

    void learn(Cells cells);

    const Model& model_;
    const Bounds& bounds_;
    Relaxation& relaxation_;
    /// A state within all the limits of one list is hopeless.
    std::vector<std::vector<Limit>> known_;
    std::size_t unlearned_ = 0;
    std::size_t hopeful_in_a_row_ = 0;
};

}  // namespace waymark::detail::journey
