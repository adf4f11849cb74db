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
};

/// The delete relaxation, with FF's relaxed plan as the heuristic: nothing is used up and there is no capacity. Unlike
/// FF's, it counts, so piles and `once` recipes supply only what they have. What is unreachable here is unreachable in
/// the real game.
class Relaxation {
public:
    explicit Relaxation(const Model& model);

    /// False only if the target cannot be reached from `values`.
    [[nodiscard]] bool may_reach(const Values& values);
    /// After `may_reach` said yes to the same values.
    void extract_plan(const Values& values, RelaxedPlan& relaxed);
    [[nodiscard]] std::size_t size() const { return needs_.size(); }

private:
    using NodeId = std::uint32_t;
    static constexpr NodeId none = ~NodeId{0};

    struct Link {
        NodeId to;
        std::int32_t gain;
    };
    struct Threshold {
        NodeId node;
        Variable var;
        Variable other;
        std::int32_t number;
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
    NodeId add_all(const std::vector<NodeId>& inputs, MoveId move = no_move);
    NodeId add_move(MoveId id);
    void link_effects(NodeId node, const Move& move);
    /// Whether what the objective must avoid is sure to hold before or after a move.
    [[nodiscard]] bool is_avoided(const Move& move);
    [[nodiscard]] static Supply supply_of(const Move& move);

    void price_renewables();
    /// The moves that it takes to make again what the relaxed plan uses more than once.
    [[nodiscard]] std::int64_t cost_of_shortfalls(const Values& values, const RelaxedPlan& relaxed);

    const Model& model_;
    const Predicate* avoid_ = nullptr;
    Values least_;  ///< For `is_avoided`, which leaves it all 0 but for the place.
    // The first nodes are the places, then the regions.
    std::vector<std::int32_t> needs_;
    std::vector<MoveId> move_of_;
    std::vector<Supply> supplies_;
    std::vector<std::vector<Link>> links_;
    std::vector<Threshold> thresholds_;
    std::map<std::tuple<Variable, Variable, std::int32_t>, NodeId> threshold_nodes_;
    std::vector<std::vector<Threshold>> thresholds_on_;  ///< By variable.
    std::vector<NodeId> free_;
    NodeId target_ = none;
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
