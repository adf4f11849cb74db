#pragma once

#include "projections/journey/softlocks/atlas.hpp"

namespace waymark::detail::journey {

/// An edge of an atlas, by its source and its index there.
struct Crossing {
    Atlas::NodeId from = 0;
    std::uint32_t index = 0;
};

/// Real moves that follow a path through the atlas of `model` from `start`, up to the moment before the last edge's
/// move. `game` is the model without a quest. Side effects may lead elsewhere, so the caller must check the end.
[[nodiscard]] std::optional<Plan> retrace(const Model& game, const Model& model, Atlas& atlas, const Cells& start,
                                          const std::vector<Crossing>& path, Effort& effort);

}  // namespace waymark::detail::journey
