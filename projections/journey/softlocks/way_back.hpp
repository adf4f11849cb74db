#pragma once

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// Graph reachability: whether a player for whom `given` holds can walk from one place to another, by routes that need
/// no more than that and change nothing.
[[nodiscard]] bool can_surely_walk(const Model& model, std::int32_t from, std::int32_t to, const Predicate& given);

}  // namespace waymark::detail::journey
