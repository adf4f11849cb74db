#pragma once

#include <tuple>

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

/// Softlocks are told apart by the verb and subject of their fatal move, and by whether it is meant to be fatal.
using MoveKind = std::tuple<Verb, std::int32_t, bool>;

inline MoveKind kind_of(const Move& move) { return {move.verb, move.subject, move.is_meant_fatal}; }

}  // namespace waymark::detail::journey
