#include "projections/journey/softlocks/candidate_edges.hpp"

#include <algorithm>

namespace waymark::detail::journey {

CandidateEdges::CandidateEdges(const Model& model, const AbstractGraph& graph, AbstractGraph::NodeId root)
    : model_(model), graph_(graph), root_(root), arrivals_(graph.size()), queue_{root} {
    all_decided = graph.node(root).complete;
    arrivals_[root] = {root, 0};
    // Paths of must edges come first, since only those are certain to have a real path.
    for (const bool must_only : {true, false}) {
        for (std::size_t next = 0; next < queue_.size(); ++next) visit(queue_[next], must_only);
    }
}

std::vector<EdgeRef> CandidateEdges::path_to(EdgeRef last) const {
    std::vector<EdgeRef> path{last};
    while (path.back().from != root_) path.push_back(arrivals_[path.back().from]);
    std::ranges::reverse(path);
    return path;
}

void CandidateEdges::visit(AbstractGraph::NodeId from, bool must_only) {
    constexpr std::size_t most_a_move = 12;
    const AbstractGraph::Node& source = graph_.node(from);
    if (!source.may_win) return;
    if (!source.wins && !source.junction) all_decided = false;
    for (std::uint32_t index = 0; index < source.edge_count; ++index) {
        const AbstractGraph::Edge& edge = graph_.edge(from, index);
        if (must_only && !edge.must()) continue;
        const AbstractGraph::Node& end = graph_.node(edge.to);
        if (edge.move() != no_move && (source.complete ? !end.wins : !end.may_win)) {
            std::vector<EdgeRef>& known = by_move[kind_of(model_.moves[edge.move()])];
            const auto has_source = [&](const EdgeRef& other) { return other.from == from; };
            if (known.size() < most_a_move && std::ranges::none_of(known, has_source)) known.push_back({from, index});
        }
        // No node is reached from the lost one, so its number marks those not reached yet.
        if (arrivals_[edge.to].from != AbstractGraph::lost_node) continue;
        arrivals_[edge.to] = {from, index};
        queue_.push_back(edge.to);
    }
}

}  // namespace waymark::detail::journey
