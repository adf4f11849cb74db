#pragma once

#include <memory>

#include "projections/journey/search/planner.hpp"
#include "projections/journey/search/polish.hpp"
#include "projections/journey/softlocks/atlas.hpp"

namespace waymark::detail::journey {

/// Answers whether one quest can be done, from any number of states, with whichever method settles it first.
class Solver {
public:
    explicit Solver(const Model& game, const Quest& quest = {});
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] Roads& roads() { return roads_; }
    [[nodiscard]] Relaxation& relaxation() { return relaxation_; }

    /// `cells` may come from any model of the game. A "yes" comes with a plan.
    [[nodiscard]] Verdict plan(const Cells& cells, Effort& effort, std::uint64_t seed = 0);
    /// The same, where the answer will do.
    [[nodiscard]] Verdict decide(const Cells& cells, Effort& effort);
    /// The quick proof alone: true if even the relaxed game cannot do it.
    [[nodiscard]] bool is_hopeless(const Cells& cells);
    [[nodiscard]] Plan polish(const Cells& cells, const Plan& plan, const PolishOptions& options, const Effort& effort);

    /// The atlas in use, which is made on demand.
    [[nodiscard]] Atlas& atlas();
    /// Replaces it with a more precise one. False if there is none.
    bool refine_atlas();

private:
    Verdict search(const Cells& cells, Effort& effort, bool needs_plan, std::uint64_t seed);
    std::optional<bool> consult_atlas(const Cells& start, Effort& effort);

    Model model_;
    Roads roads_;
    Relaxation relaxation_;
    AtlasOptions options_;
    std::unique_ptr<Atlas> atlas_;
};

}  // namespace waymark::detail::journey
