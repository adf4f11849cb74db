#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// What the relaxed game would do from a state.
struct RelaxedPlan {
    /// How many moves that takes, walks aside.
    std::int64_t moves = 0;
    /// Each move, and how often.
    std::vector<std::pair<MoveId, std::int32_t>> uses;
    /// The variables whose present content it relies on.
    std::vector<Variable> relies_on;
    /// The nodes by which it gets rid of one of those, and goes on relying on it.
    std::vector<std::uint32_t> conflicts;
};

/// The delete relaxation, with FF's relaxed plan as the heuristic: nothing is used up and there is no capacity. Unlike
/// FF's, it counts, so piles and `once` recipes supply only what they have. Being below a threshold is a fact of its
/// own, which any move that lowers the variable brings about. What is unreachable here is unreachable in the real game.
class Relaxation {
public:
    /// A fact, a move or a junction of them. A place's node is its position.
    using NodeId = std::uint32_t;
    using Nodes = std::vector<NodeId>;
    static constexpr NodeId none = ~NodeId{0};

    /// The fact that `var` and `other` add up to `number` or more; or, if it `is_negated`, to less.
    struct Threshold {
        NodeId node;
        Variable var;
        Variable other;
        std::int32_t number;
        bool is_negated = false;
    };

    /// Facts that hold from the start, and facts that never do, whatever the state and the moves say.
    struct Overrides {
        Nodes granted{};
        Nodes withheld{};
    };

    explicit Relaxation(const Model& model);

    /// False only if the target cannot be reached from `values`.
    [[nodiscard]] bool may_reach(const Values& values) { return may_reach(values, {}); }
    [[nodiscard]] bool may_reach(const Values& values, const Overrides& overrides);
    /// The opposite, and quicker, since no plan can be extracted afterwards.
    [[nodiscard]] bool is_dead_end(const Values& values);
    /// Goes on past the target, so that `is_reached` is final for every node.
    void explore(const Values& values, const Overrides& overrides);
    [[nodiscard]] bool is_reached(NodeId node) const { return missing_[node] <= 0 && missing_[node] != withheld; }
    /// In the order in which they were reached, until a plan is extracted.
    [[nodiscard]] const Nodes& reached() const { return queue_; }

    /// After `may_reach` said yes to the same values.
    void extract_plan(const Values& values, RelaxedPlan& relaxed);

    [[nodiscard]] const std::vector<Threshold>& thresholds() const { return thresholds_; }
    /// Of a place or a threshold that the model reads. Otherwise `none`.
    [[nodiscard]] NodeId node_of(const Predicate& leaf) const;
    /// `none` if the move is left out.
    [[nodiscard]] NodeId node_of(MoveId id) const { return move_nodes_[id]; }
    [[nodiscard]] std::size_t size() const { return needs_.size(); }

private:
    static constexpr std::int32_t withheld = INT32_MIN;

    struct Link {
        NodeId to;
        std::int32_t gain;
    };

    /// How often a node can act, if nothing else is in the way: `base`, plus `sign` times what `var` holds.
    struct Supply {
        std::int32_t base;
        Variable var = zero_var;
        std::int32_t sign = 0;
    };
    /// One contribution to a node, in a list of them.
    struct Support {
        NodeId from;
        std::int32_t times;
        std::uint32_t next;
    };

    NodeId add_node(std::int32_t needs, MoveId move = no_move);
    NodeId node_for(const Predicate& predicate);
    NodeId node_for_threshold(const Predicate& leaf, bool is_negated);
    NodeId add_all(const std::vector<NodeId>& inputs, MoveId move = no_move);
    NodeId add_move(MoveId id);
    void link_effects(NodeId node, const Move& move);
    /// Whether what the objective must avoid is sure to hold before or after a move.
    [[nodiscard]] bool is_avoided(const Move& move);
    [[nodiscard]] static Supply supply_of(const Move& move);

    void spread(const Values& values, const Overrides& overrides, NodeId until, bool notes_supports);
    void price_renewables();
    /// The moves that it takes to make again what the relaxed plan uses more than once.
    [[nodiscard]] std::int64_t cost_of_shortfalls(const Values& values, const RelaxedPlan& relaxed);

    const Model& model_;
    const Predicate* avoid_ = nullptr;
    Values least_;  ///< For `is_avoided`, which leaves it all 0 but for the place.
    // The first nodes are the places, then the regions.
    std::vector<std::int32_t> needs_;
    std::vector<MoveId> move_of_;
    Nodes move_nodes_;
    std::vector<Supply> supplies_;
    std::vector<std::vector<Link>> links_;
    std::vector<Threshold> thresholds_;
    std::map<std::tuple<Variable, Variable, std::int32_t, bool>, NodeId> threshold_nodes_;
    std::vector<std::vector<Threshold>> thresholds_on_;  ///< By variable.
    std::vector<NodeId> free_;
    NodeId target_ = none;
    NodeId never_ = none;
    /// By variable that can be filled again and again: the fewest moves that a unit takes.
    std::map<Variable, std::int64_t> prices_;

    std::vector<std::int32_t> missing_;
    std::vector<std::uint32_t> first_support_;
    std::vector<Support> supports_;
    std::vector<NodeId> queue_;
    std::vector<std::int32_t> times_;
    std::vector<std::int64_t> stock_;
};

}  // namespace waymark::detail::journey
