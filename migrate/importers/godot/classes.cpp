#include "migrate/importers/godot/classes.hpp"

#include <algorithm>

#include "migrate/importers/godot/expression.hpp"

namespace waymark::detail::godot {
namespace {

using Type = Variant::Type;

/// Of constants defined by other constants.
constexpr int longest_chain = 16;

/// What GDScript gives a variable that has no initializer.
Variant zero_of(std::string_view type) {
    if (type == "int" || type == "float") return {Type::number, "0"};
    if (type == "String" || type == "StringName") return {Type::string};
    return {type == "Array" ? Type::list : Type::null};
}

/// Bounds what lists of lists of constants can grow to.
bool is_flat(const Variant& value) {
    return std::ranges::none_of(value.items, [](const Variant& item) { return item.is(Type::list); });
}

}  // namespace

Classes::Classes(const ProjectFiles& files) : files_(files) {
    for (const std::string& path : files.paths()) {
        if (!path.ends_with(".gd")) continue;
        const Script& script = at(path);
        if (!script.class_name.empty()) by_name_.emplace(script.class_name, &script);
    }
}

const Script& Classes::at(const std::string& path) {
    const auto [known, is_new] = by_path_.try_emplace(path);
    if (is_new && path.ends_with(".gd")) {
        if (const auto text = files_.read(path)) known->second = parse_script(*text);
    }
    known->second.path = path;
    return known->second;
}

const Script* Classes::named(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

const Script* Classes::referenced(const Script& from, const std::string& reference) {
    const auto path = files_.resolve(from.path, reference);
    return path ? &at(*path) : nullptr;
}

std::vector<const Script*> Classes::lineage(const Script* script) {
    std::vector<const Script*> scripts;
    while (script != nullptr && std::ranges::count(scripts, script) == 0) {
        scripts.push_back(script);
        script = script->base_path.empty() ? named(script->base_class) : referenced(*script, script->base_path);
    }
    return scripts;
}

std::optional<Variant> Classes::value_of(const Script& script, const Declaration& declaration, int depth) {
    if (depth > longest_chain) return std::nullopt;
    if (declaration.expression.empty()) return zero_of(declaration.type);
    // Entered as unknown first, which ends a constant that is defined by itself.
    const auto [known, is_new] = values_.try_emplace(&declaration);
    if (!is_new) return known->second;
    auto value = evaluate(declaration.expression, [&](std::string_view owner_name, std::string_view name) {
        return constant(owner_name.empty() ? &script : owner(script, owner_name, depth + 1), name, depth + 1);
    });
    if (value && is_flat(*value)) known->second = converted(std::move(*value), declaration.type);
    return known->second;
}

bool Classes::has_plain_init(const Script& script, std::span<const Script* const> scripts) {
    const Constructor& init = script.init.value();
    return init.only_assigns && std::ranges::none_of(init.assignments, [&](const auto& assignment) {
               const bool calls =
                   assignment.second.expression.find('(') != std::string::npos && !value_of(script, assignment.second);
               return calls || std::ranges::any_of(scripts, [&](const Script* ancestor) {
                          const auto variable = ancestor->variables.find(assignment.first);
                          return variable != ancestor->variables.end() && variable->second.has_accessor;
                      });
           });
}

std::optional<Variant> Classes::constant(const Script* script, std::string_view name, int depth) {
    for (const Script* ancestor : lineage(script)) {
        const auto found = ancestor->constants.find(name);
        if (found != ancestor->constants.end()) return value_of(*ancestor, found->second, depth);
    }
    return std::nullopt;
}

const Script* Classes::owner(const Script& script, std::string_view name, int depth) {
    const auto preloaded = constant(&script, name, depth);
    return preloaded && preloaded->is(Type::call) ? referenced(script, preloaded->items.front().text) : named(name);
}

}  // namespace waymark::detail::godot
