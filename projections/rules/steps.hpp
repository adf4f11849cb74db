#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <waymark/ids.hpp>

namespace waymark::detail {

/// The items of a move that a step is repeated for.
enum class Each : std::uint8_t { takes, gives, required };
inline constexpr std::array<std::string_view, 3> each_names{"takes", "gives", "requires"};
[[nodiscard]] inline std::string_view name_of(Each each) { return each_names.at(static_cast<std::size_t>(each)); }

/// One step of a skill. Without an id it is plain text, and has nothing else.
struct StepRule {
    std::string id{};
    std::string text{};
    std::optional<GameTime> duration{};
    std::optional<Each> each{};
};

/// What a step's text can hold, in braces.
inline constexpr std::array<std::string_view, 5> placeholders{"place", "from", "item", "count", "recipe"};

/// `values` are in the order of `placeholders`. Any other text in braces stays.
[[nodiscard]] std::string fill_placeholders(std::string_view text, const std::array<std::string, 5>& values);

}  // namespace waymark::detail
