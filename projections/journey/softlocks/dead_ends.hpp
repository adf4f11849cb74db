#pragma once

#include "projections/journey/search/relaxation.hpp"
#include "projections/journey/softlocks/counter_abstraction.hpp"

namespace waymark::detail::journey {

/// Nogood learning over the relaxation: a dead end is generalised by raising each variable of which more is better,
/// for as long as it stays one, and then rules out every state that has no more.
class DeadEnds {
public:
    DeadEnds(const Model& model, const CounterAbstraction& counters, const Polarity& polarity, Relaxation& relaxation)
        : model_(model), polarity_(polarity), counters_(counters), relaxation_(relaxation) {}

    /// Asks the relaxed game.
    [[nodiscard]] bool is_dead_end(Values values);
    /// The same, but only now and then while the answer keeps being no.
    [[nodiscard]] bool seems_dead_end(const Values& values);
    /// Goes by earlier answers alone.
    [[nodiscard]] bool is_known(const Values& values);

private:
    struct Limit {
        Variable var;
        std::int32_t least;
        std::int32_t most;
    };

    void learn(Values values);

    const Model& model_;
    const Polarity& polarity_;
    const CounterAbstraction& counters_;
    Relaxation& relaxation_;
    /// A state within all the limits of one list is dead.
    std::vector<std::vector<Limit>> known_;
    std::size_t unlearned_ = 0;
    std::size_t misses_in_a_row_ = 0;
};

}  // namespace waymark::detail::journey
