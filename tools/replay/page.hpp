#pragma once

#include <string>

#include "store/log/archive.hpp"

namespace waymark::replay {

struct Page {
    std::string html;
    /// What was left out to keep the page small, a sentence each.
    std::vector<std::string> thinning;
};

/// The replay of the events between two states of `archive`, under 5 MB however many they are.
[[nodiscard]] Result<Page> make_page(const detail::Archive& archive, const detail::State& start,
                                     const detail::State& end);

/// The page's HTML, styles and scripts, with `data_marker` where its data goes. The build generates this.
[[nodiscard]] std::string_view page_template();
inline constexpr std::string_view data_marker = "{{data}}";

}  // namespace waymark::replay
