#pragma once

#include <string>
#include <vector>

#include "projections/state/state.hpp"

namespace waymark::detail::journey {

/// An AND/OR graph of what depends on what in a new game, counts aside. Reachability is Horn-clause propagation.
struct DependencyGraph {
    using Id = std::size_t;
    static constexpr Id none = ~Id{0};

    struct Node {
        /// A kind's name, or "region". Empty for a node that only joins others.
        std::string_view kind{};
        std::string id{};
        std::string name{};
        /// Whether one of its inputs will do, rather than all.
        bool any = false;
        std::vector<Id> inputs{};
        /// It is taken to hold, since only the game can bring it about.
        bool assumed = false;
        /// It is a recipe that another undoes at the same rate.
        bool is_conversion = false;
        /// That of its first place, if it has one.
        std::string_view area{};
        /// Of a region that the rules do not name: how many places it joins.
        std::size_t rooms = 0;

        [[nodiscard]] bool is_thing() const { return !kind.empty() && kind != "region"; }
        /// "item:key"
        [[nodiscard]] std::string label() const { return std::string(kind) + ":" + id; }
    };

    std::vector<Node> nodes;
    std::vector<std::vector<Id>> outputs;

    explicit DependencyGraph(const State& state);

    [[nodiscard]] Id find(std::string_view kind, std::string_view id) const;
    /// The nodes within reach if those `granted` come for free, and the one `withheld` never does.
    [[nodiscard]] Marks reach(const std::vector<Id>& granted = {}, Id withheld = none) const;
    /// The same nodes, each after those that first supply it.
    [[nodiscard]] std::vector<Id> in_order_of_reach(const std::vector<Id>& granted = {}, Id withheld = none) const;
    [[nodiscard]] bool is_fed(Id node, const Marks& reached) const;
};

/// The cycles that keep something out of reach: shortest cycles within an unfounded set, whose members only support
/// each other. Each node needs the next, and the last needs the first.
/// Those through `suspects` come first, and start there. Those that only lie behind a suspect are left out.
[[nodiscard]] std::vector<std::vector<DependencyGraph::Id>> find_cycles(
    const DependencyGraph& graph, const std::vector<DependencyGraph::Id>& suspects = {});

}  // namespace waymark::detail::journey
