#pragma once

#include <string>
#include <string_view>
#include <waymark/result.hpp>

#include "projections/text/node.hpp"

namespace waymark::detail {

/// A JSON number of up to 18 significant digits as `Amount` writes it. A longer one keeps its spelling.
[[nodiscard]] std::string canonical_number(std::string_view number);

/// A node that is written as exactly this JSON text.
[[nodiscard]] Node verbatim_json(std::string json);

}  // namespace waymark::detail
