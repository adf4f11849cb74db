#pragma once

#include <string>
#include <string_view>

namespace waymark::detail {

/// If `text` starts with something that pasting or a word processor leaves in a file, what that is. Otherwise nothing.
[[nodiscard]] std::string name_stray_text(std::string_view text);

}  // namespace waymark::detail
