#pragma once

#include <string>
#include <string_view>

namespace waymark::detail {

/// Appends `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
void append_quoted(std::string& out, std::string_view text);

}  // namespace waymark::detail
