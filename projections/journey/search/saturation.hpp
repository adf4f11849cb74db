#pragma once

#include <optional>
#include <queue>

#include "projections/journey/search/budget.hpp"
#include "projections/journey/search/dominance.hpp"
#include "projections/journey/search/relaxation.hpp"
#include "projections/journey/search/state_table.hpp"
#include "projections/journey/search/travel_cache.hpp"

namespace waymark::detail::journey {

/// The steps to a state. The player can walk from where each one ends to where the next is made.
struct Trace {
    struct Entry {
        std::int32_t place = 0;
        PlanStep step{};
        bool is_safe = false;
    };

    Values start;
    std::vector<Entry> entries;
};

/// Bounds that no move may take a variable out of. Of `place_var`: `least` is a place that no move may enter. Of a
/// door: it is shut.
struct Limit {
    Variable var = zero_var;
    std::int32_t least = 0;
    std::int32_t most = 0;

    auto operator<=>(const Limit&) const = default;
};

struct SaturationOptions {
    /// If given, prunes the states from which it cannot reach the target.
    Relaxation* relaxation = nullptr;
    /// It is as good as the target to get to this place by safe steps alone.
    std::int32_t home = nowhere;
    /// Moves that would break one of these are not made. Levers are pulled only for the doors among them.
    std::vector<Limit> limits{};
    /// Called with each state that is passed through.
    std::function<void(const Values&)> on_state{};
};

/// Forward search with partial-order reduction by dominance, and acceleration as in a Karp-Miller tree. A node is a
/// state in which every safe step within a walk there and back has been made, and whatever can be made again from
/// nothing is unlimited. It branches only on choices and on leaving those places, and a node that gets back to an
/// ancestor with more assets takes its place. Every reachable state is dominated by one that it passes through.
///
/// It leaves the capacity aside, so under one only its "no" is a proof.
class Saturation {
public:
    using NodeId = std::uint32_t;

    Saturation(const Dominance& dominance, TravelCache& travel, SaturationOptions options);

    /// Whether the target can be reached. Nothing if the budget ran out. Call it once.
    std::optional<bool> run(const Values& start, Budget& budget);
    /// Whether what it found can surely be done in the real game.
    [[nodiscard]] bool is_exact() const { return is_exact_; }

    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    /// Whether play goes on there, and no other node is known to dominate it.
    [[nodiscard]] bool is_maximal(NodeId id) const { return nodes_[id].is_maximal; }
    [[nodiscard]] Values values_of(NodeId id) const;
    [[nodiscard]] const Values& last_state() const { return values_; }
    /// After a yes, the last node is where it was reached.
    [[nodiscard]] Trace trace_to(NodeId id) const;
    [[nodiscard]] std::size_t bytes() const;

private:
    static constexpr NodeId no_node = ~NodeId{0};

    struct Node {
        NodeId parent = no_node;
        std::uint32_t first_entry = 0;
        std::int32_t place = 0;
        std::int32_t choices = 0;  ///< On the way here.
        bool is_maximal = true;
    };

    /// The most progress first, then the fewest choices, then depth first.
    struct Branch {
        std::int32_t progress = 0;
        std::int32_t choices = 0;
        std::uint32_t serial = 0;
        NodeId parent = no_node;
        Hop hop{};

        bool operator<(const Branch& other) const {
            return std::tie(progress, other.choices, serial) < std::tie(other.progress, choices, other.serial);
        }
    };

    /// Makes a step in `values_` and notes it, unless that would break a limit.
    bool make(const Trace::Entry& entry);
    [[nodiscard]] bool is_useless(MoveId id) const;
    /// Returns whether it made any step.
    bool make_safe_steps();
    /// Adds the node that `values_` saturates to. Returns whether it is a success.
    bool add_node(Node node);
    void supersede_ancestors(const Node& node, NodeId id, const Reach& reach);
    void add_branches(NodeId id, const Reach& reach);
    /// Marks one place for each set of storage places that will always reach each other, so that it is all one where
    /// among them something lies.
    [[nodiscard]] Marks distinct_storage(const Reach& reach);
    /// Calls `visit` with each move other than `go` that can be made in a component, and where.
    void each_local_move(const Reach& reach, const std::function<void(Hop)>& visit);

    const Dominance& dominance_;
    const Model& model_;
    TravelCache& travel_;
    std::unique_ptr<TravelCache> stable_travel_;  ///< By the routes that stay open. It is made on demand.
    SaturationOptions options_;
    StateTable table_;
    std::vector<Node> nodes_;
    std::vector<Trace::Entry> entries_;
    std::priority_queue<Branch> branches_;
    std::uint32_t serials_ = 0;
    std::uint64_t work_ = 0;  ///< Not yet counted against the budget.
    bool is_exact_ = true;
    bool is_complete_ = true;
    Values start_;
    Values values_;
    Values before_;
};

}  // namespace waymark::detail::journey
