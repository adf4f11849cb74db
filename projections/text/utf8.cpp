#include "projections/text/utf8.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace waymark::detail {

std::optional<char32_t> take_character(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (first < 0x80) return first;

    const auto following = static_cast<std::size_t>(std::countl_one(first) - 1);
    if (following == 0 || following > 3 || following > text.size()) return std::nullopt;
    char32_t character = first & (0x3FU >> following);
    for (const char byte : text.substr(0, following)) {
        if ((byte & 0xC0) != 0x80) return std::nullopt;
        character = character << 6U | static_cast<char32_t>(byte & 0x3F);
    }
    static constexpr std::array<char32_t, 4> lowest{0, 0x80, 0x800, 0x10000};
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < lowest[following] || character > 0x10FFFF || surrogate) return std::nullopt;
    text.remove_prefix(following);
    return character;
}

void append_utf8(std::string& out, char32_t character) {
    if (character < 0x80) return out.push_back(static_cast<char>(character));
    const unsigned following = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    out += static_cast<char>((0xFF80U >> following) | (character >> (6 * following)));
    for (unsigned i = following; i-- > 0;) out += static_cast<char>(0x80U | ((character >> (6 * i)) & 0x3FU));
}

bool is_utf8(std::string_view text) {
    if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) return true;
    while (!text.empty()) {
        if (!take_character(text)) return false;
    }
    return true;
}

}  // namespace waymark::detail
