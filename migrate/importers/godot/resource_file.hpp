#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/result.hpp>

#include "migrate/importers/godot/scanner.hpp"

namespace waymark::detail::godot {

using Properties = std::map<std::string, Variant, std::less<>>;

/// `[tag attribute=value ...]` and the `property = value` lines after it.
struct Section {
    std::string tag{};
    Properties attributes{};
    Properties properties{};
    int line = 0;

    /// Its text, or nothing.
    [[nodiscard]] std::string attribute(std::string_view name) const;
};

/// Reads Godot's text format: .tres, .tscn or project.godot. Properties before any tag go in an untagged section.
/// The numbers in a Packed...Array are not kept.
[[nodiscard]] Result<std::vector<Section>> parse_resource_file(std::string_view text, std::string_view file);

}  // namespace waymark::detail::godot
