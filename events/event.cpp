#include "events/event.hpp"

#include <array>

namespace waymark {

std::string_view name_of(Kind kind) {
    static constexpr std::array<std::string_view, detail::kind_count> names{
        "currency", "generator", "flag", "knowledge", "goal", "reset", "item", "place", "recipe", "value", "stat"};
    return names.at(static_cast<std::size_t>(kind));
}

}  // namespace waymark
