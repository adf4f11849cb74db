#pragma once

#include <string>

#include "projections/text/node.hpp"

namespace waymark::detail {

/// An object without nulls as a TOML document. Its tables, and its lists of tables, get headers; the rest is inline.
[[nodiscard]] std::string to_toml(const Node& document);

}  // namespace waymark::detail
