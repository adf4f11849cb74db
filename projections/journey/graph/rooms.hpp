#pragma once

#include "projections/state/state.hpp"

namespace waymark::detail::journey {

/// By position in the places: the first place of its strongly connected component, over the routes that ask for nothing
/// new. Places of a region, or of different areas, stay apart.
[[nodiscard]] std::vector<std::size_t> merge_rooms(const BoundRules& rules);

}  // namespace waymark::detail::journey
