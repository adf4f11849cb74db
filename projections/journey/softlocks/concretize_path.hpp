#pragma once

#include "projections/journey/softlocks/abstract_graph.hpp"

namespace waymark::detail::journey {

/// An edge of an abstract graph, by its source and its index there.
struct EdgeRef {
    AbstractGraph::NodeId from = 0;
    std::uint32_t index = 0;
};

/// Counterexample concretisation: real moves that follow a path through the abstract graph of `model` from `start`, up
/// to the last edge's move. `game` is the model without an objective. Side effects may lead elsewhere, so the caller
/// must check the end.
[[nodiscard]] std::optional<Plan> concretize_path(const Model& game, const Model& model, AbstractGraph& graph,
                                                  const Values& start, const std::vector<EdgeRef>& path,
                                                  Budget& budget);

}  // namespace waymark::detail::journey
