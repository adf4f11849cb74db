#pragma once

#include <memory>

#include "projections/journey/search/planner.hpp"
#include "projections/journey/search/saturation.hpp"
#include "projections/journey/search/shorten_plan.hpp"
#include "projections/journey/softlocks/abstract_graph.hpp"

namespace waymark::detail::journey {

/// Answers whether one objective can be reached, from any number of states. It is a sequential portfolio: saturation,
/// restarts of the greedy planner and the abstract graph take turns, on a budget that doubles.
class Solver {
public:
    explicit Solver(const Model& game, const Objective& objective = {});
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] TravelCache& travel() { return travel_; }
    [[nodiscard]] Relaxation& relaxation() { return relaxation_; }
    [[nodiscard]] const Dominance& dominance();

    /// `values` may come from any model of the game. A "yes" comes with a plan, unless its counts are too large.
    [[nodiscard]] Verdict plan(const Values& values, Budget& budget, std::uint64_t seed = 0);
    /// The same, where the answer will do.
    [[nodiscard]] Verdict decide(const Values& values, Budget& budget);
    /// The quick proof alone: true if even the relaxed game cannot do it.
    [[nodiscard]] bool is_dead_end(const Values& values);

    /// Whether saturation goes first. It does not where a tight capacity may be all that makes the game hard.
    [[nodiscard]] bool saturates() const;
    /// Saturation alone.
    [[nodiscard]] Verdict saturate(const Values& values, Budget& budget, bool needs_plan = false);

    [[nodiscard]] Plan shorten_plan(const Values& values, const Plan& plan, const ShortenOptions& options,
                                    const Budget& budget);

    /// The abstract graph in use, which is made on demand.
    [[nodiscard]] AbstractGraph& graph();
    /// Replaces it with a more precise one. False if there is none.
    bool refine_graph();

private:
    Verdict search(const Values& values, Budget& budget, bool needs_plan, std::uint64_t seed);
    std::optional<bool> consult_graph(const Values& start, Budget& budget);

    Model model_;
    TravelCache travel_;
    Relaxation relaxation_;
    std::unique_ptr<Dominance> dominance_;
    AbstractionOptions options_;
    std::unique_ptr<AbstractGraph> graph_;
};

}  // namespace waymark::detail::journey
