#pragma once

#include <map>

#include "projections/journey/softlocks/concretize_path.hpp"
#include "projections/journey/softlocks/move_kind.hpp"

namespace waymark::detail::journey {

/// Abstract counterexamples: the edges that may lead from a won node to a lost one, with breadth-first paths to them.
class CandidateEdges {
public:
    CandidateEdges(const Model& model, const AbstractGraph& graph, AbstractGraph::NodeId root);

    [[nodiscard]] std::vector<EdgeRef> path_to(EdgeRef last) const;

    std::map<MoveKind, std::vector<EdgeRef>> by_move;
    /// Whether each node is known to be won or lost, so that no other edge hides a fatal move.
    bool all_decided = true;

private:
    void visit(AbstractGraph::NodeId from, bool must_only);

    const Model& model_;
    const AbstractGraph& graph_;
    AbstractGraph::NodeId root_;
    std::vector<EdgeRef> arrivals_;
    std::vector<AbstractGraph::NodeId> queue_;
};

}  // namespace waymark::detail::journey
