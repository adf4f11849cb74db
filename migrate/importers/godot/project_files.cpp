#include "migrate/importers/godot/project_files.hpp"

#include <algorithm>

#include "events/paths.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/text_file.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail::godot {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view project_file = "project.godot";

bool leads_outside(const fs::path& relative) {
    return relative.empty() || relative.has_root_path() || *relative.begin() == "..";
}

bool is_ignored(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / ".gdignore", ignored) || fs::exists(folder / project_file, ignored);
}

}  // namespace

Result<ProjectFiles> ProjectFiles::open(const fs::path& folder, std::vector<Warning>& warnings) {
    ProjectFiles files;
    files.shown_root_ = folder.filename() == project_file ? folder.parent_path() : folder;
    std::error_code failure;
    files.root_ = real_path(files.shown_root_.empty() ? "." : files.shown_root_);
    (void)fs::status(files.root_, failure);
    if (failure) return Error{ErrorCode::not_found, utf8_of(folder) + ": cannot be read: " + failure.message()};
    if (!fs::exists(files.root_ / project_file, failure)) {
        return Error{ErrorCode::not_found,
                     utf8_of(folder) + ": this is not a Godot project, as it has no project.godot"};
    }
    files.scan({}, warnings);
    std::ranges::sort(files.paths_);
    for (const std::string& path : files.paths_) files.note_uid(path);
    return files;
}

void ProjectFiles::scan(const fs::path& folder, std::vector<Warning>& warnings) {
    std::error_code failure;
    for (fs::directory_iterator entry(root_ / folder, failure); !failure && entry != fs::directory_iterator();
         entry.increment(failure)) {
        const fs::path relative = folder / entry->path().filename();
        const std::string path = slashed(relative);
        std::error_code ignored;
        if (utf8_of(relative.filename()).starts_with('.')) continue;
        if (!entry->is_directory(ignored)) {
            if (path.ends_with(".tres") || path.ends_with(".tscn") || path.ends_with(".gd")) paths_.push_back(path);
        } else if (!is_link(entry->path())) {
            if (!is_ignored(entry->path())) scan(relative, warnings);
        } else if (!locate(path)) {
            warnings.push_back({"this link leads outside the project, so it is not followed", shown(path)});
        }
    }
    if (failure) warnings.push_back({"cannot be read: " + failure.message(), shown(slashed(folder))});
}

/// A script's uid is in a file beside it; a resource's is on its first line.
void ProjectFiles::note_uid(const std::string& path) {
    if (path.ends_with(".tscn")) return;
    const auto text = read(path.ends_with(".gd") ? path + ".uid" : path);
    if (!text) return;
    const std::string_view header = std::string_view(*text).substr(0, text->find(']'));
    const std::size_t start = header.find("uid://");
    if (start != std::string_view::npos)
        paths_by_uid_.emplace(header.substr(start, header.find_first_of("\" \n", start) - start), path);
}

Result<fs::path> ProjectFiles::locate(const std::string& path) const {
    std::error_code failure;
    (void)fs::status(root_ / utf8_path(path), failure);
    if (failure) return Error{ErrorCode::not_found, shown(path) + ": cannot be read: " + failure.message()};
    fs::path real = real_path(root_ / utf8_path(path));
    if (leads_outside(real.lexically_relative(root_)))
        return error_at(shown(path), 0, "this link leads outside the project, so it is not followed");
    return real;
}

Result<std::string> ProjectFiles::read(const std::string& path) const {
    const auto real = locate(path);
    if (!real) return real.error();
    std::error_code ignored;
    if (!fs::is_regular_file(*real, ignored)) return error_at(shown(path), 0, "this is not an ordinary file");
    return read_text_file(utf8_path(shown(path)));
}

Result<std::string> ProjectFiles::resolve(const std::string& from, const std::string& reference,
                                          const std::string& uid) const {
    constexpr std::string_view scheme = "res://";
    const fs::path joined = reference.starts_with(scheme) ? utf8_path(reference.substr(scheme.size()))
                                                          : utf8_path(from).parent_path() / utf8_path(reference);
    const std::string path = slashed(joined.lexically_normal());

    const bool only_uid = reference.empty() || reference.starts_with("uid://");
    const std::string& wanted = reference.starts_with("uid://") ? reference : uid;
    const auto [first, last] = paths_by_uid_.equal_range(wanted);
    // Files copied outside the editor share a uid, and then the path decides.
    if (first != last)
        return std::any_of(first, last, [&](const auto& known) { return known.second == path; }) ? path : first->second;
    if (only_uid) return invalid_input("no file in the project has the uid " + excerpt(wanted));
    if (leads_outside(utf8_path(path)) ||
        (!reference.starts_with(scheme) && reference.find("://") != std::string::npos)) {
        return invalid_input(excerpt(reference) + " is outside the project, so it is not read");
    }
    return path;
}

}  // namespace waymark::detail::godot
