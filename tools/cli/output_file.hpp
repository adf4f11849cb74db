#pragma once

#include <filesystem>
#include <string_view>
#include <waymark/result.hpp>

namespace waymark::cli {

/// Gives `file` all of `content`, or leaves it as it was. A device or pipe is simply written to.
[[nodiscard]] Status write_output(const std::filesystem::path& file, std::string_view content);

}  // namespace waymark::cli
