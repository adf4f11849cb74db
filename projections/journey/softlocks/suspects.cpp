#include "projections/journey/softlocks/suspects.hpp"

#include <algorithm>

namespace waymark::detail::journey {

Suspects::Suspects(const Model& model, const Atlas& atlas, Atlas::NodeId root)
    : model_(model), atlas_(atlas), root_(root), arrivals_(atlas.size()), queue_{root} {
    all_decided = atlas.node(root).complete;
    arrivals_[root] = {root, 0};
    // Paths of sure edges come first, since only those are certain to be retraced.
    for (const bool sure_only : {true, false}) {
        for (std::size_t next = 0; next < queue_.size(); ++next) visit(queue_[next], sure_only);
    }
}

std::vector<Crossing> Suspects::path_to(Crossing last) const {
    std::vector<Crossing> path{last};
    while (path.back().from != root_) path.push_back(arrivals_[path.back().from]);
    std::ranges::reverse(path);
    return path;
}

void Suspects::visit(Atlas::NodeId from, bool sure_only) {
    constexpr std::size_t most_a_move = 12;
    const Atlas::Node& source = atlas_.node(from);
    if (!source.may_win) return;
    if (!source.wins && !source.junction) all_decided = false;
    for (std::uint32_t index = 0; index < source.edge_count; ++index) {
        const Atlas::Edge& edge = atlas_.edge(from, index);
        if (sure_only && !edge.sure()) continue;
        const Atlas::Node& end = atlas_.node(edge.to);
        if (edge.move() != no_move && (source.complete ? !end.wins : !end.may_win)) {
            std::vector<Crossing>& known = by_move[kind_of(model_.moves[edge.move()])];
            const auto has_source = [&](const Crossing& other) { return other.from == from; };
            if (known.size() < most_a_move && std::ranges::none_of(known, has_source)) known.push_back({from, index});
        }
        // No node is reached from the lost one, so its number marks those not reached yet.
        if (arrivals_[edge.to].from != Atlas::lost_node) continue;
        arrivals_[edge.to] = {from, index};
        queue_.push_back(edge.to);
    }
}

}  // namespace waymark::detail::journey
