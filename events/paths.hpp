#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// What `std::filesystem` does differently, or not at all, on Windows.
namespace waymark::detail {

/// Between paths and UTF-8. `path`'s own conversions of a `std::string` use a code page there.
[[nodiscard]] std::filesystem::path utf8_path(std::string_view text);
[[nodiscard]] std::string utf8_of(const std::filesystem::path& path);
/// In UTF-8, with `/` between its parts.
[[nodiscard]] inline std::string slashed(const std::filesystem::path& path) {
    return utf8_of(path.generic_string<std::filesystem::path::value_type>());
}

/// Whether it lies in a folder. A root, a drive and a network share do not.
[[nodiscard]] bool has_parent(const std::filesystem::path& path);
[[nodiscard]] bool is_link(const std::filesystem::path& path);
/// Empty if the working folder is unknown.
[[nodiscard]] std::filesystem::path absolute_path(const std::filesystem::path& path);
/// Absolute, and through no link as far as it exists. Empty if that cannot be found out.
[[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path);
/// The form to open `path` by. Windows takes no other that is longer than 260 characters.
[[nodiscard]] std::filesystem::path long_path(const std::filesystem::path& path);

}  // namespace waymark::detail
