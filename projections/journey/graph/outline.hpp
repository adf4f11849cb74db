#pragma once

#include "projections/journey/graph/dependency_graph.hpp"

namespace waymark::detail::journey {

/// Chooses the nodes to draw, by dominators: one node dominates another that is unreachable without it. Places, plain
/// junctions and things with a single source are contracted into their neighbours.
class Outline {
public:
    using Id = DependencyGraph::Id;
    using Ids = std::vector<Id>;

    explicit Outline(const DependencyGraph& graph);

    /// From now on it keeps only the `most` earliest of any alternatives, and contracts each small set of rooms that
    /// has one way in.
    void abridge(std::size_t most) { most_options_ = most; }
    [[nodiscard]] bool is_abridged() const { return most_options_ > 0; }

    [[nodiscard]] bool is_reached(Id node) const { return reached_[node] != 0; }
    /// The number, from 1, of a cycle that the node is in; or 0.
    [[nodiscard]] std::size_t cycle_of(Id node) const { return cycles_[node]; }
    /// Whether `node` is within reach, but not without `other`, once cycles are cut and what has no source is given.
    [[nodiscard]] bool needs(Id node, Id other) const {
        return is_ranked(node) && is_ranked(other) && lost_without_[other][node] && !share_a_cycle(node, other);
    }

    /// The drawn nodes that stand for `node`.
    [[nodiscard]] Ids stand_ins(Id node) const;
    /// The inputs of a node that needs only one, without those that lead round in a circle or only add a detour.
    [[nodiscard]] Ids options(Id node) const;
    /// The drawn nodes behind some inputs, without those that the others imply. Items are kept all the same.
    [[nodiscard]] Ids sources(const Ids& inputs) const;

private:
    [[nodiscard]] bool is_ranked(Id node) const { return ranks_[node] < ranks_.size(); }
    [[nodiscard]] bool share_a_cycle(Id one, Id other) const {
        return cycles_[one] != 0 && cycles_[one] == cycles_[other];
    }
    [[nodiscard]] bool is_about_travel(Id node) const;
    [[nodiscard]] Ids without_detours(Id node, Ids options) const;
    void add_stand_ins(Id node, Ids& found) const;

    const DependencyGraph& graph_;
    Marks reached_;
    std::vector<std::size_t> ranks_;  ///< In the order of reach.
    std::size_t most_options_ = 0;
    std::vector<std::size_t> cycles_;
    std::vector<std::vector<bool>> lost_without_;
    mutable Marks folding_;
};

}  // namespace waymark::detail::journey
