#pragma once

#include <deque>

#include "projections/journey/search/budget.hpp"
#include "projections/journey/search/relaxation.hpp"
#include "projections/journey/search/state_table.hpp"
#include "projections/journey/softlocks/dead_ends.hpp"
#include "projections/journey/softlocks/pooled_inventory.hpp"
#include "projections/journey/softlocks/sliced_model.hpp"

namespace waymark::detail::journey {

struct AbstractionOptions {
    bool pools = true;
    /// See `CounterAbstraction`.
    std::int32_t scale = 1;
};

/// A may/must abstraction (a modal transition system), built on demand. Each node stands for many states. Every real
/// move has a may edge, so a node with no path to the target is lost in all its states, and one with a path of must
/// edges is won in all. Where neither holds, the abstraction is too coarse to tell.
class AbstractGraph {
public:
    using NodeId = std::uint32_t;
    static constexpr NodeId lost_node = 0;
    static constexpr NodeId won_node = 1;

    struct Edge {
        NodeId to;
        std::uint32_t code;

        /// `no_move` for a goal that completes, or another view of the same states.
        [[nodiscard]] MoveId move() const { return (code >> 1U) - 1; }
        [[nodiscard]] bool must() const { return (code & 1U) != 0; }
    };

    struct Node {
        std::uint32_t first_edge = 0;
        std::uint32_t edge_count = 0;
        bool expanded : 1 = false;
        /// All that it leads to has been explored.
        bool complete : 1 = false;
        /// Its edges are no moves: they lead to other views of the same states.
        bool junction : 1 = false;
        bool may_win : 1 = true;
        bool wins : 1 = false;
        bool inexact : 1 = false;
    };

    AbstractGraph(const Model& model, Relaxation& relaxation, const AbstractionOptions& options);

    /// Explores all that can follow from a real state, or as much as `budget` allows; a later call goes on from there.
    NodeId explore(Values values, Budget& budget);

    [[nodiscard]] const Node& node(NodeId id) const { return nodes_[id]; }
    [[nodiscard]] const Edge& edge(NodeId id, std::uint32_t index) const {
        return edges_[nodes_[id].first_edge + index];
    }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] Values values_of(NodeId id) const;
    /// A real state that takes an edge, but for its saturated counts.
    [[nodiscard]] Values state_before(NodeId from, std::uint32_t index);
    [[nodiscard]] const CounterAbstraction& counters() const { return counters_; }
    /// Whether `explore` makes every assumption first.
    [[nodiscard]] bool assumes_all() const { return model_.only_wins && polarity_.can_assume_all(); }
    [[nodiscard]] bool can_pool() const { return options_.pools && inventory_.regions().usable(); }

private:
    NodeId node_for(const Values& values);
    bool explore_from(NodeId root, Budget& budget);
    bool expand(NodeId id, Budget& budget);
    /// Emits the steps from a node. False if `emit` said to stop.
    bool steps(NodeId id, const Emit& emit);
    bool concrete_steps(NodeId id, Values& values, const Emit& emit);
    bool local_steps(Values& values, MoveId id, const Emit& emit);
    bool pooled_steps(NodeId id, Values& values, const Emit& emit);
    [[nodiscard]] bool takes_saturated(const Values& values, const Move& move) const;

    [[nodiscard]] Values slice_of(Values pool) const;
    void conclude(const std::vector<NodeId>& subgraph);
    [[nodiscard]] std::size_t bytes() const;

    const Model& model_;
    Relaxation& relaxation_;
    AbstractionOptions options_;
    Polarity polarity_;
    TravelCache travel_;
    CounterAbstraction counters_;
    DeadEnds dead_ends_;
    PooledInventory inventory_;
    SlicedModel slice_;
    PooledInventory sliced_inventory_;
    bool more_is_better_;

    StateTable table_;
    std::deque<Node> nodes_;
    std::deque<Edge> edges_;
    /// By node: its position, plus one, in the subgraph that is being explored.
    std::vector<std::uint32_t> visiting_;
    Values after_;
    std::int32_t component_ = nowhere;  ///< The first place of the component whose steps are being emitted.
};

}  // namespace waymark::detail::journey
