#pragma once

#include <filesystem>
#include <string_view>
#include <waymark/result.hpp>

namespace waymark::cli {

/// Whether `file` is `-` or /dev/stdout.
[[nodiscard]] bool is_standard_output(const std::filesystem::path& file);

/// Gives `file` all of `content`, or leaves it as it was. Standard output, a device or a pipe is simply written to.
[[nodiscard]] Status write_output(const std::filesystem::path& file, std::string_view content);

}  // namespace waymark::cli
