#include "events/paths.hpp"

namespace waymark::detail {

std::filesystem::path utf8_path(std::string_view text) { return text; }

std::string utf8_of(const std::filesystem::path& path) { return path.native(); }

bool has_parent(const std::filesystem::path& path) { return path.has_relative_path(); }

bool is_link(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_symlink(path, ignored);
}

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::absolute(path, ignored);
}

std::filesystem::path real_path(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(absolute_path(path), ignored);
}

std::filesystem::path long_path(const std::filesystem::path& path) { return path; }

}  // namespace waymark::detail
