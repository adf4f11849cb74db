#pragma once

#include <string>
#include <string_view>
#include <vector>
#include <waymark/result.hpp>

#include "projections/text/node.hpp"

namespace waymark::detail {

/// TOML text in which each number or date is replaced by its index in `literals`. Every line keeps its number.
struct ShieldedToml {
    std::string text;
    std::vector<Node> literals;
};

/// Prepares text for toml++, which rounds numbers to 64 bits or refuses them, and recurses without limit on
/// dotted keys. Fails on a malformed number or too deep a nesting; other mistakes are left for the parser.
[[nodiscard]] Result<ShieldedToml> shield_toml(std::string_view text, std::string_view file);

}  // namespace waymark::detail
