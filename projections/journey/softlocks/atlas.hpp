#pragma once

#include <deque>

#include "projections/journey/search/effort.hpp"
#include "projections/journey/search/relaxation.hpp"
#include "projections/journey/search/state_table.hpp"
#include "projections/journey/softlocks/dead_ends.hpp"
#include "projections/journey/softlocks/essentials.hpp"
#include "projections/journey/softlocks/pools.hpp"

namespace waymark::detail::journey {

struct AtlasOptions {
    bool pools = true;
    /// See `Bounds`.
    std::int32_t scale = 1;
};

/// The graph of all that can happen, in nodes that each stand for many states. Every real move has an edge, so a
/// node without a path to the target is lost in all its states; one with a path of sure edges is won in all.
/// Where neither holds, the atlas is too coarse to tell.
class Atlas {
public:
    using NodeId = std::uint32_t;
    static constexpr NodeId lost_node = 0;
    static constexpr NodeId won_node = 1;

    struct Edge {
        NodeId to;
        std::uint32_t code;

        /// `no_move` for a goal that completes, or another view of the same states.
        [[nodiscard]] MoveId move() const { return (code >> 1U) - 1; }
        [[nodiscard]] bool sure() const { return (code & 1U) != 0; }
    };

    struct Node {
        std::uint32_t first_edge = 0;
        std::uint32_t edge_count = 0;
        bool expanded : 1 = false;
        /// All that it leads to has been explored.
        bool complete : 1 = false;
        /// It only hands its states on to other nodes.
        bool junction : 1 = false;
        bool may_win : 1 = true;
        bool wins : 1 = false;
        bool leaks : 1 = false;
    };

    Atlas(const Model& model, Relaxation& relaxation, const AtlasOptions& options);

    /// Explores all that can follow from a real state, or as much as `effort` allows; a later call goes on from there.
    NodeId explore(Cells cells, Effort& effort);

    [[nodiscard]] const Node& node(NodeId id) const { return nodes_[id]; }
    [[nodiscard]] const Edge& edge(NodeId id, std::uint32_t index) const {
        return edges_[nodes_[id].first_edge + index];
    }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] Cells cells_of(NodeId id) const;
    /// A real state that takes an edge, but for its vague counts.
    [[nodiscard]] Cells state_before(NodeId from, std::uint32_t index);
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] bool can_pool() const { return options_.pools && pools_.tethers().usable(); }

private:
    NodeId node_for(const Cells& cells);
    bool explore_from(NodeId root, Effort& effort);
    bool expand(NodeId id, Effort& effort);
    /// Emits the steps from a node. False if `emit` said to stop.
    bool steps(NodeId id, const Emit& emit);
    bool loose_steps(NodeId id, Cells& cells, const Emit& emit);
    bool deed_steps(Cells& cells, MoveId id, const Emit& emit);
    bool pooled_steps(NodeId id, Cells& cells, const Emit& emit);
    [[nodiscard]] bool takes_vague(const Cells& cells, const Move& move) const;

    [[nodiscard]] Cells coarsened(Cells pool) const;
    void conclude(const std::vector<NodeId>& region);
    [[nodiscard]] std::size_t bytes() const;

    const Model& model_;
    Relaxation& relaxation_;
    AtlasOptions options_;
    Roads roads_;
    Bounds bounds_;
    DeadEnds dead_ends_;
    Pools pools_;
    Essentials essentials_;
    Roads coarse_roads_;
    Pools coarse_pools_;
    bool more_is_better_;

    StateTable table_;
    std::deque<Node> nodes_;
    std::deque<Edge> edges_;
    /// By node: its position, plus one, in the region that is being explored.
    std::vector<std::uint32_t> visiting_;
    Cells after_;
    std::int32_t zone_ = nowhere;  ///< The first place of the zone whose steps are being emitted.
};

}  // namespace waymark::detail::journey
