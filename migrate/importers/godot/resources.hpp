#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "migrate/importers/godot/classes.hpp"
#include "migrate/importers/godot/resource_file.hpp"

namespace waymark::detail::godot {

/// The main resource of a file, or one of its sub-resources.
struct Resource {
    std::string path;
    const Section* section = nullptr;
    /// Its script, then those that one extends.
    std::vector<const Script*> scripts{};
    /// The `script_class` of the file's header, for a main resource.
    std::string declared_class{};

    [[nodiscard]] bool is_a(std::string_view name) const;
    /// Or else its script's path.
    [[nodiscard]] std::string class_name() const;
    /// All that the file or the scripts give it.
    [[nodiscard]] std::set<std::string> property_names() const;
};

/// A value, and the file that its references start from.
struct Property {
    Variant value;
    std::string path;
};

/// A project's resources, read as they are asked for. They stay valid as long as this does.
class Resources {
public:
    explicit Resources(const ProjectFiles& files) : files_(files), classes_(files) {}

    /// Every resource that has a script, in the order of files and lines. A file that cannot be read gets a warning.
    std::vector<Resource> all(std::vector<Warning>& warnings);
    /// What `ClassName.new()` gives, if there is such a class.
    std::optional<Resource> instantiate(std::string_view class_name);

    /// The file's value, or else the script's default. An error if neither is known.
    Result<Property> property(const Resource& resource, const std::string& name);
    /// The resource that an ExtResource, SubResource or preload means.
    Result<Resource> follow(const Variant& reference, const std::string& from);

private:
    struct File {
        std::vector<Section> sections;
        /// By tag, then id. The main resource has no id.
        std::map<std::pair<std::string, std::string>, const Section*> index{};

        [[nodiscard]] const Section* find(const std::string& tag, const std::string& id = {}) const;
    };

    Result<const File*> load(const std::string& path);
    Result<std::string> external_path(const Variant& reference, const std::string& from);
    Resource describe(const std::string& path, const File& file, const Section& section);

    const ProjectFiles& files_;
    Classes classes_;
    std::map<std::string, File> loaded_;
    std::map<const Section*, Script> built_in_scripts_;
};

}  // namespace waymark::detail::godot
