#include "events/event.hpp"

#include <array>

namespace waymark {

std::string_view name_of(Kind kind) {
    static constexpr std::array<std::string_view, detail::kind_count> names{
        "currency", "generator", "flag", "knowledge", "goal", "reset", "item", "place", "recipe", "value", "stat"};
    return names.at(static_cast<std::size_t>(kind));
}

namespace detail {
namespace {

struct Description {
    std::string_view name;
    std::optional<Kind> subject{};
    std::optional<Kind> object{};
};

constexpr std::array<Description, event_type_count> descriptions{{
    {"earned", Kind::currency, Kind::goal},
    {"spent", Kind::currency, Kind::generator},
    {"accrued", Kind::currency},
    {"currency_started", Kind::currency},
    {"balance_set", Kind::currency},
    {"earned_set", Kind::currency},
    {"spent_set", Kind::currency},
    {"bought", Kind::generator},
    {"owned_set", Kind::generator},
    {"purchased_set", Kind::generator},
    {"unlocked_set", Kind::generator},
    {"available_set", Kind::generator},
    {"generator_unlocked", Kind::generator, Kind::goal},
    {"generator_locked", Kind::generator, Kind::goal},
    {"flag_set", Kind::flag, Kind::goal},
    {"flag_cleared", Kind::flag, Kind::goal},
    {"learned", Kind::knowledge, Kind::goal},
    {"forgotten", Kind::knowledge, Kind::goal},
    {"value_set", Kind::value},
    {"goal_completed", Kind::goal},
    {"goal_granted", Kind::goal},
    {"goal_imported", Kind::goal},
    {"goal_reopened", Kind::goal},
    {"goal_revoked", Kind::goal},
    {"reset", Kind::reset},
    {"moved", Kind::place},
    {"took", Kind::item, Kind::place},
    {"dropped", Kind::item, Kind::place},
    {"installed", Kind::item},
    {"uninstalled", Kind::item},
    {"began", Kind::recipe},
    {"cancelled", Kind::recipe},
    {"used", Kind::recipe},
    {"consumed", Kind::item},
    {"produced", Kind::item},
    {"item_placed", Kind::item, Kind::place},
    {"item_shifted", Kind::item, Kind::place},
    {"rules_adopted"},
    {"migrator_ran"},
    {"goals_suspended"},
    {"goals_resumed"},
    {"noted", Kind::stat},
    {"tracked", Kind::stat},
    {"drained", Kind::currency},
    {"ticked"},
    {"refunded", Kind::currency, Kind::generator},
    {"sold", Kind::generator},
    {"value_patched", Kind::value},
    {"grouped"},
    {"checkpoint_set"},
    {"rewound"},
    {"resets_imported", Kind::reset},
    {"stat_set", Kind::stat},
    {"stat_cleared", Kind::stat},
    {"goal_restored", Kind::goal},
    {"goal_undone", Kind::goal},
    {"place_set", std::nullopt, Kind::place},
    {"visited_set", Kind::place},
    {"carried_set", Kind::item},
    {"installed_set", Kind::item},
    {"pile_set", Kind::item, Kind::place},
    {"allotted_set", Kind::item, Kind::place},
    {"used_set", Kind::recipe},
    {"migrator_undone"},
    {"earned_count_set", Kind::currency, Kind::reset},
    {"spent_count_set", Kind::currency, Kind::reset},
    {"purchased_count_set", Kind::generator, Kind::reset},
    {"stat_count_set", Kind::stat, Kind::reset},
    {"resets_count_set", Kind::reset, Kind::reset},
    {"time_count_set", std::nullopt, Kind::reset},
}};

const Description& describe(EventType type) { return descriptions.at(static_cast<std::size_t>(type)); }

}  // namespace

std::string_view name_of(EventType type) { return describe(type).name; }
std::optional<Kind> subject_kind(EventType type) { return describe(type).subject; }
std::optional<Kind> object_kind(EventType type) { return describe(type).object; }

}  // namespace detail
}  // namespace waymark
