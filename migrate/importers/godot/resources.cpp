#include "migrate/importers/godot/resources.hpp"

#include <algorithm>

#include "events/paths.hpp"
#include "migrate/importers/godot/expression.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail::godot {
namespace {

using Type = Variant::Type;

/// "goal_data" and "GoalData" both give "goaldata".
std::string squashed(std::string_view name) {
    std::string letters;
    for (const char c : name) {
        if (c != '_' && c != '-') letters += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return letters;
}

bool is_reference(const Variant& value, std::string_view form) {
    return value.is(Type::call) && value.text == form && value.items.size() == 1;
}

}  // namespace

bool Resource::is_a(std::string_view name) const {
    return declared_class == name || std::ranges::any_of(scripts, [&](const Script* script) {
               if (script->class_name == name || script->base_class == name) return true;
               return script->class_name.empty() && squashed(utf8_of(utf8_path(script->path).stem())) == squashed(name);
           });
}

std::string Resource::class_name() const {
    if (!declared_class.empty() || scripts.empty()) return declared_class;
    const Script& script = *scripts.front();
    if (!script.class_name.empty()) return script.class_name;
    return script.path.empty() ? "a script built into " + path : script.path;
}

std::set<std::string> Resource::property_names() const {
    std::set<std::string> names;
    for (const auto& [name, value] : section->properties) names.insert(name);
    for (const Script* script : scripts) {
        for (const auto& [name, declaration] : script->variables) names.insert(name);
    }
    return names;
}

const Section* Resources::File::find(const std::string& tag, const std::string& id) const {
    const auto found = index.find({tag, id});
    return found == index.end() ? nullptr : found->second;
}

Result<const Resources::File*> Resources::load(const std::string& path) {
    if (const auto known = loaded_.find(path); known != loaded_.end()) return &known->second;
    if (path.ends_with(".res")) return error_at(files_.shown(path), 0, "this is a binary resource; save it as .tres");
    const auto text = files_.read(path);
    if (!text) return text.error();
    auto sections = parse_resource_file(*text, files_.shown(path));
    if (!sections) return sections.error();
    if (sections->empty()) return error_at(files_.shown(path), 0, "it is empty");
    File& file = loaded_[path] = {std::move(*sections)};
    for (const Section& section : file.sections)
        file.index.emplace(std::pair(section.tag, section.attribute("id")), &section);
    return &file;
}

std::vector<Resource> Resources::all(std::vector<Warning>& warnings) {
    std::vector<Resource> found;
    for (const std::string& path : files_.paths()) {
        if (path.ends_with(".gd")) continue;
        const auto file = load(path);
        if (!file) {
            warnings.push_back({file.error().message + "; the file is passed over"});
            continue;
        }
        const std::size_t before = found.size();
        for (const Section& section : (*file)->sections) {
            if (section.tag != "resource" && section.tag != "sub_resource") continue;
            Resource resource = describe(path, **file, section);
            if (!resource.scripts.empty() || !resource.declared_class.empty()) found.push_back(std::move(resource));
        }
        if (found.size() == before) loaded_.erase(path);
    }
    return found;
}

std::optional<Resource> Resources::instantiate(std::string_view class_name) {
    static const Section nothing_set;
    const Script* script = classes_.named(class_name);
    if (script == nullptr) return std::nullopt;
    return Resource{script->path, &nothing_set, classes_.lineage(script)};
}

Resource Resources::describe(const std::string& path, const File& file, const Section& section) {
    Resource resource{path, &section};
    const Section* header = file.find("gd_resource");
    if (section.tag == "resource" && header != nullptr) resource.declared_class = header->attribute("script_class");
    const Script* script = classes_.named(resource.declared_class);

    const auto reference = section.properties.find("script");
    if (reference != section.properties.end() && is_reference(reference->second, "SubResource")) {
        const Section* source = file.find("sub_resource", reference->second.items.front().text);
        if (source != nullptr && source->properties.contains("script/source")) {
            const auto [built_in, is_new] = built_in_scripts_.try_emplace(source);
            if (is_new) built_in->second = parse_script(source->properties.at("script/source").text);
            script = &built_in->second;
        }
    } else if (reference != section.properties.end()) {
        if (const auto script_path = external_path(reference->second, path)) script = &classes_.at(*script_path);
    }
    resource.scripts = classes_.lineage(script);
    return resource;
}

Result<Property> Resources::property(const Resource& resource, const std::string& name) {
    const auto set = resource.section->properties.find(name);
    if (set != resource.section->properties.end()) return Property{set->second, resource.path};
    for (const Script* script : resource.scripts) {
        const auto declared = script->variables.find(name);
        if (declared == script->variables.end()) continue;
        const auto unknown = [&](const Script& source, int line) {
            return invalid_input(in_quotes(name) + " is left at its default, which only running " +
                                 files_.shown(source.path) + ":" + std::to_string(line) + " could tell");
        };
        const Script* source = script;
        const Declaration* given = &declared->second;
        // Godot runs only the most derived `_init`.
        const auto constructed =
            std::ranges::find_if(resource.scripts, [](const Script* one) { return one->init.has_value(); });
        if (constructed != resource.scripts.end()) {
            const Constructor& init = (*constructed)->init.value();
            if (!classes_.has_plain_init(**constructed, resource.scripts)) return unknown(**constructed, init.line);
            if (const auto assigned = init.assignments.find(name); assigned != init.assignments.end()) {
                source = *constructed;
                given = &assigned->second;
            }
        }
        auto value = classes_.value_of(*source, *given);
        if (!value) return unknown(*source, given->line);
        return Property{converted(std::move(*value), declared->second.type), source->path};
    }
    const std::string script = resource.scripts.empty() ? "its script" : files_.shown(resource.scripts.front()->path);
    return invalid_input(in_quotes(name) + " is not set, and no default for it can be read from " + script);
}

Result<std::string> Resources::external_path(const Variant& reference, const std::string& from) {
    if (is_reference(reference, "preload") || is_reference(reference, "Resource"))
        return files_.resolve(from, reference.items.front().text);
    if (!is_reference(reference, "ExtResource"))
        return invalid_input(reference.is(Type::null) ? "it is empty" : "it is not a resource");
    const auto file = load(from);
    if (!file) return file.error();
    const std::string& id = reference.items.front().text;
    const Section* external = (*file)->find("ext_resource", id);
    if (external == nullptr) return invalid_input(files_.shown(from) + " has no ext_resource " + excerpt(id));
    return files_.resolve(from, external->attribute("path"), external->attribute("uid"));
}

Result<Resource> Resources::follow(const Variant& reference, const std::string& from) {
    const bool is_inside = is_reference(reference, "SubResource");
    auto path =
        is_inside ? Result<std::string>(from + "::" + reference.items.front().text) : external_path(reference, from);
    if (!path) return path.error();
    const std::size_t mark = path->find("::");
    const std::string id = mark == std::string::npos ? "" : path->substr(mark + 2);
    path->resize(std::min(mark, path->size()));

    const auto file = load(*path);
    if (!file) return file.error();
    const Section* section = (*file)->find(id.empty() ? "resource" : "sub_resource", id);
    if (section == nullptr)
        return invalid_input(files_.shown(*path) + " has no " +
                             (id.empty() ? "[resource]" : "sub_resource " + excerpt(id)));
    return describe(*path, **file, *section);
}

}  // namespace waymark::detail::godot
