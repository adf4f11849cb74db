#pragma once

#include <map>
#include <string>
#include <string_view>

namespace waymark::detail::godot {

/// A constant or variable of a script.
struct Declaration {
    std::string type{};
    /// Source text; empty if there is none.
    std::string expression{};
    int line = 0;
    /// Only running `_init` could tell its value.
    bool is_computed = false;
};

using Declarations = std::map<std::string, Declaration, std::less<>>;

/// What a GDScript file declares at its top level.
struct Script {
    std::string path{};
    std::string class_name{};
    /// What it extends: a class's name, or else a path.
    std::string base_class{};
    std::string base_path{};
    Declarations constants{};
    /// Each with the value it has once `_init` has run without arguments.
    Declarations variables{};
};

/// Never fails: what it does not understand, it passes over.
[[nodiscard]] Script parse_script(std::string_view text);

}  // namespace waymark::detail::godot
