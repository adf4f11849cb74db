#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace waymark::detail::godot {

/// A constant or variable of a script.
struct Declaration {
    std::string type{};
    /// Source text; empty if there is none.
    std::string expression{};
    int line = 0;
    /// It has a setter or a getter.
    bool has_accessor = false;
};

using Declarations = std::map<std::string, Declaration, std::less<>>;

/// An `_init`, called without arguments.
struct Constructor {
    int line = 0;
    /// What it gives to variables.
    Declarations assignments{};
    /// It has no other statements.
    bool only_assigns = true;
};

/// What a GDScript file declares at its top level.
struct Script {
    std::string path{};
    std::string class_name{};
    /// What it extends: a class's name, or else a path.
    std::string base_class{};
    std::string base_path{};
    Declarations constants{};
    Declarations variables{};
    std::optional<Constructor> init{};
};

/// Never fails: what it does not understand, it passes over.
[[nodiscard]] Script parse_script(std::string_view text);

}  // namespace waymark::detail::godot
