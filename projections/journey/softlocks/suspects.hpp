#pragma once

#include <map>

#include "projections/journey/softlocks/retrace.hpp"

namespace waymark::detail::journey {

/// Softlocks are told apart by the verb and subject of their fatal move.
using MoveKind = std::pair<Verb, std::int32_t>;

inline MoveKind kind_of(const Move& move) { return {move.verb, move.subject}; }

/// The edges of an atlas that may be fatal, and short paths to them.
class Suspects {
public:
    Suspects(const Model& model, const Atlas& atlas, Atlas::NodeId root);

    [[nodiscard]] std::vector<Crossing> path_to(Crossing last) const;

    std::map<MoveKind, std::vector<Crossing>> by_move;
    /// Whether each node is known to be won or lost, so that no other edge hides a fatal move.
    bool all_decided = true;

private:
    void visit(Atlas::NodeId from, bool sure_only);

    const Model& model_;
    const Atlas& atlas_;
    Atlas::NodeId root_;
    std::vector<Crossing> arrivals_;
    std::vector<Atlas::NodeId> queue_;
};

}  // namespace waymark::detail::journey
