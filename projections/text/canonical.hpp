#pragma once

#include <string>
#include <string_view>
#include <waymark/result.hpp>

#include "projections/text/node.hpp"

namespace waymark::detail {

/// The one spelling of a JSON value that saves hold: no spaces, keys sorted by their bytes, and numbers of up to
/// 18 significant digits as `Amount` writes them. Longer numbers keep their spelling.
[[nodiscard]] std::string canonical_json(Node value);

/// A node that is written as exactly this JSON text.
[[nodiscard]] Node verbatim_json(std::string json);

}  // namespace waymark::detail
