#include "projections/journey/softlocks/abstract_graph.hpp"

#include <algorithm>
#include <numeric>

namespace waymark::detail::journey {

AbstractGraph::AbstractGraph(const Model& model, Relaxation& relaxation, const AbstractionOptions& options)
    : model_(model),
      relaxation_(relaxation),
      options_(options),
      polarity_(model),
      travel_(model),
      counters_(model, polarity_, options.scale),
      dead_ends_(model, counters_, polarity_, relaxation),
      inventory_(model, counters_),
      slice_(model),
      sliced_inventory_(slice_.model, counters_),
      more_is_better_(model.more_is_better()),
      table_(model.variables.size()) {
    for (const Variable sink : {avoid_var, target_var}) {
        Values values(model.variables.size());
        values[sink] = 1;
        table_.insert(values);
        nodes_.push_back(
            {.expanded = true, .complete = true, .may_win = sink == target_var, .wins = sink == target_var});
    }
}

std::size_t AbstractGraph::bytes() const {
    // Drawing conclusions needs each edge once more, and a few numbers for each node.
    return table_.bytes() + nodes_.size() * (sizeof(Node) + 5 * sizeof(NodeId)) +
           edges_.size() * (sizeof(Edge) + sizeof(NodeId)) + travel_.bytes() + inventory_.bytes() +
           sliced_inventory_.bytes();
}

Values AbstractGraph::values_of(NodeId id) const {
    Values values;
    table_.unpack(id, values);
    return values;
}

AbstractGraph::NodeId AbstractGraph::node_for(const Values& values) {
    const Outcome outcome = model_.outcome(values);
    if (outcome != Outcome::open) return outcome == Outcome::reached ? won_node : lost_node;
    if (values[tier_var] == concrete && dead_ends_.is_known(values)) return lost_node;
    const auto [id, fresh] = table_.insert(values);
    if (fresh) nodes_.emplace_back();
    return id;
}

AbstractGraph::NodeId AbstractGraph::explore(Values values, Budget& budget) {
    // Without anything to avoid, an assumption never hurts, and can be made at any time.
    if (assumes_all()) model_.assume_all(values);
    counters_.cut(values);
    values[place_var] = travel_.reach(values).component.front();
    const NodeId root = node_for(values);
    explore_from(root, budget);
    return root;
}

bool AbstractGraph::explore_from(NodeId root, Budget& budget) {
    if (nodes_[root].complete) return true;
    std::vector<NodeId> subgraph;
    const auto visit = [&](NodeId id) {
        if (visiting_.size() <= id) visiting_.resize(nodes_.size());
        if (nodes_[id].complete || visiting_[id] != 0) return;
        subgraph.push_back(id);
        visiting_[id] = static_cast<std::uint32_t>(subgraph.size());
    };
    visit(root);
    bool whole = true;
    for (std::size_t next = 0; next < subgraph.size(); ++next) {
        const NodeId id = subgraph[next];
        if (!nodes_[id].expanded) whole = whole && expand(id, budget);
        for (std::uint32_t index = 0; index < nodes_[id].edge_count; ++index) visit(edge(id, index).to);
    }
    conclude(subgraph);
    for (const NodeId id : subgraph) {
        visiting_[id] = 0;
        nodes_[id].complete = whole;
    }
    return whole;
}

bool AbstractGraph::expand(NodeId id, Budget& budget) {
    travel_.trim();
    Values values = values_of(id);
    if (!model_.monotone && model_.is_out_of_range(values)) return false;
    if (values[tier_var] == pooled && !explore_from(node_for(slice_of(values)), budget)) return false;

    constexpr std::uint64_t steps_a_state = 16;
    const std::uint64_t weight = 1 + values.size() / 256;
    const std::size_t first = edges_.size();
    std::uint64_t emitted = 0;
    bool stopped = !budget.spend(bytes(), weight * (values[tier_var] == concrete ? 1 : 8));
    const auto add_edge = [&](MoveId move, const Values&, Values& after, bool must) {
        const Edge added{node_for(after), (move + 1) << 1U | (must ? 1U : 0U)};
        const bool repeats = edges_.size() > first && edges_.back().to == added.to && edges_.back().code == added.code;
        if (added.to != id && !repeats) edges_.push_back(added);
        if (++emitted % steps_a_state == 0) stopped = !budget.spend(bytes(), weight);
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

Values AbstractGraph::state_before(NodeId from, std::uint32_t index) {
    const Edge wanted = edge(from, index);
    Values found = values_of(from);
    steps(from, [&](MoveId move, const Values& before, Values& after, bool must) {
        if (move != wanted.move() || must != wanted.must()) return true;
        // A node may have been recognised as a dead end since the edge was made.
        if (table_.find(after) != wanted.to && node_for(after) != wanted.to) return true;
        found = before;
        return false;
    });
    return found;
}

void AbstractGraph::conclude(const std::vector<NodeId>& subgraph) {
    // The edges inside the subgraph, reversed: each is its source's position, doubled, plus one for a must edge.
    std::vector<std::uint32_t> ends(subgraph.size() + 1);
    const auto each_inner_edge = [&](const auto& visit) {
        for (std::uint32_t from = 0; from < subgraph.size(); ++from) {
            for (std::uint32_t index = 0; index < nodes_[subgraph[from]].edge_count; ++index) {
                const Edge& step = edge(subgraph[from], index);
                if (!nodes_[step.to].complete) visit(from, visiting_[step.to] - 1, step.must());
            }
        }
    };
    each_inner_edge([&](std::uint32_t, std::uint32_t to, bool) { ++ends[to]; });
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::uint32_t> sources(ends.back());
    each_inner_edge(
        [&](std::uint32_t from, std::uint32_t to, bool must) { sources[--ends[to]] = from * 2 + (must ? 1 : 0); });

    /// The positions from which a path leads to a node that `is_end`.
    const auto reaching = [&](bool must_only, const auto& starts, const auto& is_end) {
        Marks marked(subgraph.size());
        std::vector<std::uint32_t> queue;
        for (std::uint32_t at = 0; at < subgraph.size(); ++at) {
            bool ends_here = starts(nodes_[subgraph[at]]);
            for (std::uint32_t index = 0; index < nodes_[subgraph[at]].edge_count && !ends_here; ++index) {
                const Edge& step = edge(subgraph[at], index);
                ends_here = (step.must() || !must_only) && nodes_[step.to].complete && is_end(nodes_[step.to]);
            }
            if (ends_here) queue.push_back(at);
            marked[at] = ends_here ? 1 : 0;
        }
        for (std::size_t next = 0; next < queue.size(); ++next) {
            for (std::uint32_t at = ends[queue[next]]; at < ends[queue[next] + 1]; ++at) {
                if (must_only && sources[at] % 2 == 0) continue;
                if (std::exchange(marked[sources[at] / 2], 1) == 0) queue.push_back(sources[at] / 2);
            }
        }
        return marked;
    };
    const auto is_inexact = [](const Node& node) { return node.inexact; };
    const auto winning = [](const Node& node) { return node.wins; };
    const Marks may_win =
        reaching(false, [](const Node& node) { return !node.expanded; }, [](const Node& node) { return node.may_win; });
    const Marks wins = reaching(true, winning, winning);
    const bool is_sliced = values_of(subgraph.front())[tier_var] == sliced;
    const Marks inexact = is_sliced ? reaching(false, is_inexact, is_inexact) : Marks(subgraph.size());
    for (std::size_t at = 0; at < subgraph.size(); ++at) {
        Node& node = nodes_[subgraph[at]];
        node.may_win = may_win[at] != 0;
        node.wins = wins[at] != 0;
        node.inexact = inexact[at] != 0;
    }
}

}  // namespace waymark::detail::journey
