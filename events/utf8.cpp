#include "events/utf8.hpp"

#include <boost/nowide/utf/utf.hpp>
#include <iterator>

namespace waymark::detail {

using Utf8 = boost::nowide::utf::utf_traits<char>;

std::optional<char32_t> take_character(std::string_view& text) {
    auto end = text.begin();
    const char32_t character = Utf8::decode(end, text.end());
    const bool valid = boost::nowide::utf::is_valid_codepoint(character);
    text.remove_prefix(valid ? end - text.begin() : 1);
    return valid ? std::optional(character) : std::nullopt;
}

void append_utf8(std::string& out, char32_t character) { Utf8::encode(character, std::back_inserter(out)); }

[[gnu::flatten]] bool is_utf8(std::string_view text) {
    for (auto at = text.begin(); at != text.end();) {
        if (!boost::nowide::utf::is_valid_codepoint(Utf8::decode(at, text.end()))) return false;
    }
    return true;
}

std::string_view truncate_utf8(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && Utf8::is_trail(text[bytes])) --bytes;
    return text.substr(0, bytes);
}

std::string shortened(std::string_view text, std::size_t bytes) {
    return std::string(truncate_utf8(text, bytes)) + (text.size() > bytes ? "..." : "");
}

}  // namespace waymark::detail
