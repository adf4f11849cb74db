#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "migrate/importers/godot/project_files.hpp"
#include "migrate/importers/godot/scanner.hpp"
#include "migrate/importers/godot/script.hpp"

namespace waymark::detail::godot {

/// A project's scripts: what each extends, and the defaults they give.
class Classes {
public:
    explicit Classes(const ProjectFiles& files);

    /// A script that cannot be read has only its path.
    const Script& at(const std::string& path);
    /// By `class_name`, or null.
    [[nodiscard]] const Script* named(std::string_view name) const;
    /// `script`, which may be null, and then those it extends.
    std::vector<const Script*> lineage(const Script* script);
    /// The value of a variable or constant that `script` declares, if it can be had without running anything.
    std::optional<Variant> value_of(const Script& script, const Declaration& declaration, int depth = 0);
    /// Whether the `_init` of `script`, one of the lineage `scripts`, runs no code that could change other variables.
    bool has_plain_init(const Script& script, std::span<const Script* const> scripts);

private:
    const Script* referenced(const Script& from, const std::string& reference);
    std::optional<Variant> constant(const Script* script, std::string_view name, int depth);
    const Script* owner(const Script& script, std::string_view name, int depth);

    const ProjectFiles& files_;
    std::map<std::string, Script> by_path_;
    std::map<std::string, const Script*, std::less<>> by_name_;
    std::map<const Declaration*, std::optional<Variant>> values_;
};

}  // namespace waymark::detail::godot
