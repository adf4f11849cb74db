#pragma once

#include <string>
#include <waymark/replay.hpp>

#include "store/log/archive.hpp"

namespace waymark::replay {

/// The replay of `archive` from event `first`, which begins an action, to the state `end`. Past `most_rows` events,
/// runs of income are merged.
[[nodiscard]] Result<ReplayPage> make_page(const detail::Archive& archive, Seq first, const detail::State& end,
                                           std::uint64_t most_rows);

/// The page's HTML, styles and scripts, with `data_marker` where its data goes. The build generates this.
[[nodiscard]] std::string_view page_template();
inline constexpr std::string_view data_marker = "{{data}}";

}  // namespace waymark::replay
