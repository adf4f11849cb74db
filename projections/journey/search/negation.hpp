#pragma once

#include "projections/journey/search/planner.hpp"

namespace waymark::detail::journey {

/// Counterexample-guided abstraction refinement for moves that forbid things. It saturates a game without a capacity in
/// which they forbid nothing, and puts back each variable that the resulting plan trips over: first alone, then with
/// those before it. So prohibitions that do not bear on the answer cost nothing.
[[nodiscard]] Verdict refine_negations(const Model& model, const Values& start, Budget& budget);

/// Lifts each prohibition of something that can never come about from `start`. The model then fits only the states
/// that follow from that one.
void lift_vain_prohibitions(Model& game, const Values& start);

}  // namespace waymark::detail::journey
