#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <waymark/ids.hpp>

namespace waymark::detail {

/// What a change is about. The numbers are those of the C interface.
enum class Topic : std::uint8_t {
    currency,
    generator,
    flag,
    knowledge,
    goal,
    chapter,
    warning,
    health,
    overflow,
    stat,
    value,
    place,
    item,
    progress,
};

struct TopicInfo {
    std::string_view name;
    /// What the id of a change names.
    std::optional<Kind> kind{};
    /// Whether its changes come every frame, so that a reader who polls gets one for all of them.
    bool merges = false;
    /// Collecting it slows every action, so it is never listened to by default.
    bool is_costly = false;
};

/// In the order of `Topic`.
inline constexpr auto topics = std::to_array<TopicInfo>({
    {"currency", Kind::currency, true},
    {"generator", Kind::generator},
    {"flag", Kind::flag},
    {"knowledge", Kind::knowledge},
    {"goal", Kind::goal},
    {"chapter", Kind::goal},
    {"warning"},
    {"health"},
    {"overflow"},
    {"stat", Kind::stat, true},
    {"value", Kind::value},
    {"place", Kind::place},
    {"item", Kind::item},
    {"progress", Kind::goal, true, true},
});

[[nodiscard]] constexpr const TopicInfo& info_of(Topic topic) { return topics[static_cast<std::size_t>(topic)]; }

[[nodiscard]] constexpr std::string_view name_of(Topic topic) {
    return topics.at(static_cast<std::size_t>(topic)).name;
}

}  // namespace waymark::detail
