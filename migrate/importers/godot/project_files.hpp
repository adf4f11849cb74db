#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/result.hpp>

#include "events/paths.hpp"

namespace waymark::detail::godot {

/// The only way to a project's files, so that nothing outside it is read. A path is relative to the project.
class ProjectFiles {
public:
    /// `folder` holds project.godot, or is that file.
    [[nodiscard]] static Result<ProjectFiles> open(const std::filesystem::path& folder, std::vector<Warning>& warnings);

    /// The resources, scenes and scripts, sorted, without the folders that Godot itself ignores.
    [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }
    [[nodiscard]] Result<std::string> read(const std::string& path) const;
    /// The path that the file `from` means by a "res://", relative or "uid://" `reference`. As in Godot, a known
    /// `uid` wins.
    [[nodiscard]] Result<std::string> resolve(const std::string& from, const std::string& reference,
                                              const std::string& uid = {}) const;
    /// For messages.
    [[nodiscard]] std::string shown(const std::string& path) const { return utf8_of(shown_root_ / utf8_path(path)); }
    [[nodiscard]] std::string folder_name() const { return utf8_of(root_.filename()); }

private:
    void scan(const std::filesystem::path& folder, std::vector<Warning>& warnings);
    void note_uid(const std::string& path);
    [[nodiscard]] Result<std::filesystem::path> locate(const std::string& path) const;

    std::filesystem::path root_;
    std::filesystem::path shown_root_;
    std::vector<std::string> paths_;
    std::multimap<std::string, std::string> paths_by_uid_;
};

}  // namespace waymark::detail::godot
