#pragma once

#include <string>
#include <string_view>
#include <waymark/result.hpp>

namespace waymark::cli {

/// Has Graphviz's `dot`, found through PATH, turn a graph into SVG.
[[nodiscard]] Result<std::string> render_svg(std::string_view dot);

}  // namespace waymark::cli
