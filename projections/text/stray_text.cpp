#include "projections/text/stray_text.hpp"

#include <array>

namespace waymark::detail {

std::string name_stray_text(std::string_view text) {
    constexpr std::string_view curly = "there is a curly quote; use straight ones";
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 8> strays{{
        {"```", "there is a Markdown code fence; remove its lines"},
        {"<<<<<<<", "there is an unresolved merge conflict"},
        {"\u00A0", "there is a non-breaking space; use an ordinary one"},
        {"\u200B", "there is an invisible zero-width space"},
        {"\u2018", curly},
        {"\u2019", curly},
        {"\u201C", curly},
        {"\u201D", curly},
    }};
    for (const auto& [start, name] : strays) {
        if (text.starts_with(start)) return std::string(name);
    }
    return "";
}

}  // namespace waymark::detail
