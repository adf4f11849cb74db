#include "projections/text/quoted.hpp"

#include <algorithm>

#include "events/utf8.hpp"

namespace waymark::detail {

void append_quoted(std::string& out, std::string_view text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    out += '"';
    for (;;) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
        out += text.substr(0, plain);
        text.remove_prefix(plain);
        if (text.empty()) break;
        const std::string_view before = text;
        const auto character = take_character(text);
        if (!character) {
            out += "\xEF\xBF\xBD";
        } else if (*character == '"' || *character == '\\') {
            out += {'\\', before.front()};
        } else if (*character == '\n') {
            out += "\\n";
        } else if (*character < 0x20) {
            static constexpr std::string_view hex = "0123456789abcdef";
            out += {'\\', 'u', '0', '0', hex[*character / 16], hex[*character % 16]};
        } else {
            out += before.substr(0, before.size() - text.size());
        }
    }
    out += '"';
}

}  // namespace waymark::detail
