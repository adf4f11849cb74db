#pragma once

#include <waymark/action.hpp>

#include "projections/text/parse.hpp"

namespace waymark::detail::journey {

/// An action line as a value, to add to or to put inside another.
inline Node node_of(const Action& action) { return *parse_json(action.to_json()); }

}  // namespace waymark::detail::journey
