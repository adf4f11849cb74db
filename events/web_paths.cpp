#include "events/paths.hpp"
#include "events/web_host.hpp"

WAYMARK_HOST(is_link)(const char* path);
WAYMARK_HOST(absolute_path)(const char* path);
WAYMARK_HOST(real_path)(const char* path);

namespace waymark::detail {

std::filesystem::path utf8_path(std::string_view text) { return text; }

std::string utf8_of(const std::filesystem::path& path) { return path.native(); }

bool has_parent(const std::filesystem::path& path) { return path.has_relative_path(); }

bool is_link(const std::filesystem::path& path) { return host_is_link(path.c_str()) > 0; }

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    return host_absolute_path(path.c_str()) < 0 ? "" : host::reply();
}

std::filesystem::path real_path(const std::filesystem::path& path) {
    return host_real_path(path.c_str()) < 0 ? "" : host::reply();
}

std::filesystem::path long_path(const std::filesystem::path& path) { return path; }

}  // namespace waymark::detail
