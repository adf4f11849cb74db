#include "projections/journey/softlocks/atlas.hpp"

#include <algorithm>
#include <numeric>

namespace waymark::detail::journey {

Atlas::Atlas(const Model& model, Relaxation& relaxation, const AtlasOptions& options)
    : model_(model),
      relaxation_(relaxation),
      options_(options),
      roads_(model),
      bounds_(model, options.scale),
      dead_ends_(model, bounds_, relaxation),
      pools_(model, bounds_, roads_),
      essentials_(model),
      coarse_roads_(essentials_.model),
      coarse_pools_(essentials_.model, bounds_, coarse_roads_),
      more_is_better_(model.more_is_better()),
      table_(model.meanings.size()) {
    for (const Cell sink : {avoid_cell, target_cell}) {
        Cells cells(model.meanings.size());
        cells[sink] = 1;
        table_.insert(cells);
        nodes_.push_back(
            {.expanded = true, .complete = true, .may_win = sink == target_cell, .wins = sink == target_cell});
    }
}

std::size_t Atlas::bytes() const {
    // Drawing conclusions needs each edge once more, and a few numbers for each node.
    return table_.bytes() + nodes_.size() * (sizeof(Node) + 5 * sizeof(NodeId)) +
           edges_.size() * (sizeof(Edge) + sizeof(NodeId)) + roads_.bytes() + coarse_roads_.bytes() +
           pools_.tethers().bytes() + coarse_pools_.tethers().bytes();
}

Cells Atlas::cells_of(NodeId id) const {
    Cells cells;
    table_.unpack(id, cells);
    return cells;
}

Atlas::NodeId Atlas::node_for(const Cells& cells) {
    const Fate fate = model_.fate(cells);
    if (fate != Fate::open) return fate == Fate::reached ? won_node : lost_node;
    if (cells[tier_cell] == loose && dead_ends_.is_known(cells)) return lost_node;
    const auto [id, fresh] = table_.insert(cells);
    if (fresh) nodes_.emplace_back();
    return id;
}

Atlas::NodeId Atlas::explore(Cells cells, Effort& effort) {
    // Without anything to avoid, an assumption never hurts, and can be made at any time.
    if (model_.only_wins && more_is_better_) model_.assume_all(cells);
    bounds_.cut(cells);
    cells[place_cell] = roads_.reach(cells).zone.front();
    const NodeId root = node_for(cells);
    explore_from(root, effort);
    return root;
}

bool Atlas::explore_from(NodeId root, Effort& effort) {
    if (nodes_[root].complete) return true;
    std::vector<NodeId> region;
    const auto visit = [&](NodeId id) {
        if (visiting_.size() <= id) visiting_.resize(nodes_.size());
        if (nodes_[id].complete || visiting_[id] != 0) return;
        region.push_back(id);
        visiting_[id] = static_cast<std::uint32_t>(region.size());
    };
    visit(root);
    bool whole = true;
    for (std::size_t next = 0; next < region.size(); ++next) {
        const NodeId id = region[next];
        if (!nodes_[id].expanded) whole = whole && expand(id, effort);
        for (std::uint32_t index = 0; index < nodes_[id].edge_count; ++index) visit(edge(id, index).to);
    }
    conclude(region);
    for (const NodeId id : region) {
        visiting_[id] = 0;
        nodes_[id].complete = whole;
    }
    return whole;
}

bool Atlas::expand(NodeId id, Effort& effort) {
    roads_.trim();
    coarse_roads_.trim();
    Cells cells = cells_of(id);
    if (cells[tier_cell] == pooled && !explore_from(node_for(coarsened(cells)), effort)) return false;

    constexpr std::uint64_t steps_a_state = 16;
    const std::uint64_t weight = 1 + cells.size() / 256;
    const std::size_t first = edges_.size();
    std::uint64_t emitted = 0;
    bool stopped = !effort.spend(bytes(), weight * (cells[tier_cell] == loose ? 1 : 8));
    const auto add_edge = [&](MoveId move, const Cells&, Cells& after, bool sure) {
        const Edge added{node_for(after), (move + 1) << 1U | (sure ? 1U : 0U)};
        const bool repeats = edges_.size() > first && edges_.back().to == added.to && edges_.back().code == added.code;
        if (added.to != id && !repeats) edges_.push_back(added);
        if (++emitted % steps_a_state == 0) stopped = !effort.spend(bytes(), weight);
        return !stopped;
    };
    if (!stopped) steps(id, add_edge);
    if (stopped) {
        edges_.resize(first);
        return false;
    }
    nodes_[id].first_edge = static_cast<std::uint32_t>(first);
    nodes_[id].edge_count = static_cast<std::uint32_t>(edges_.size() - first);
    nodes_[id].expanded = true;
    return true;
}

Cells Atlas::state_before(NodeId from, std::uint32_t index) {
    const Edge wanted = edge(from, index);
    Cells found = cells_of(from);
    steps(from, [&](MoveId move, const Cells& before, Cells& after, bool sure) {
        if (move != wanted.move() || sure != wanted.sure()) return true;
        // A node may have been recognised as a dead end since the edge was made.
        if (table_.find(after) != wanted.to && node_for(after) != wanted.to) return true;
        found = before;
        return false;
    });
    return found;
}

void Atlas::conclude(const std::vector<NodeId>& region) {
    // The edges inside the region, turned round: each is its source's position, doubled, plus one if it is sure.
    std::vector<std::uint32_t> ends(region.size() + 1);
    const auto each_inner_edge = [&](const auto& visit) {
        for (std::uint32_t from = 0; from < region.size(); ++from) {
            for (std::uint32_t index = 0; index < nodes_[region[from]].edge_count; ++index) {
                const Edge& step = edge(region[from], index);
                if (!nodes_[step.to].complete) visit(from, visiting_[step.to] - 1, step.sure());
            }
        }
    };
    each_inner_edge([&](std::uint32_t, std::uint32_t to, bool) { ++ends[to]; });
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::uint32_t> sources(ends.back());
    each_inner_edge(
        [&](std::uint32_t from, std::uint32_t to, bool sure) { sources[--ends[to]] = from * 2 + (sure ? 1 : 0); });

    /// The positions from which a path leads to a node that `is_end`.
    const auto spread = [&](bool sure_only, const auto& starts, const auto& is_end) {
        Marks marked(region.size());
        std::vector<std::uint32_t> queue;
        for (std::uint32_t at = 0; at < region.size(); ++at) {
            bool ends_here = starts(nodes_[region[at]]);
            for (std::uint32_t index = 0; index < nodes_[region[at]].edge_count && !ends_here; ++index) {
                const Edge& step = edge(region[at], index);
                ends_here = (step.sure() || !sure_only) && nodes_[step.to].complete && is_end(nodes_[step.to]);
            }
            if (ends_here) queue.push_back(at);
            marked[at] = ends_here ? 1 : 0;
        }
        for (std::size_t next = 0; next < queue.size(); ++next) {
            for (std::uint32_t at = ends[queue[next]]; at < ends[queue[next] + 1]; ++at) {
                if (sure_only && sources[at] % 2 == 0) continue;
                if (std::exchange(marked[sources[at] / 2], 1) == 0) queue.push_back(sources[at] / 2);
            }
        }
        return marked;
    };
    const auto leaking = [](const Node& node) { return node.leaks; };
    const auto winning = [](const Node& node) { return node.wins; };
    const Marks may_win =
        spread(false, [](const Node& node) { return !node.expanded; }, [](const Node& node) { return node.may_win; });
    const Marks wins = spread(true, winning, winning);
    const bool is_coarse = cells_of(region.front())[tier_cell] == coarse;
    const Marks leaks = is_coarse ? spread(false, leaking, leaking) : Marks(region.size());
    for (std::size_t at = 0; at < region.size(); ++at) {
        Node& node = nodes_[region[at]];
        node.may_win = may_win[at] != 0;
        node.wins = wins[at] != 0;
        node.leaks = leaks[at] != 0;
    }
}

}  // namespace waymark::detail::journey
