#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <waymark/amount.hpp>
#include <waymark/ids.hpp>

namespace waymark::detail {

/// A thing's number within its kind. It is fixed for the life of a save, so a rename touches no event.
using Ordinal = std::uint32_t;
inline constexpr Ordinal no_ordinal = ~Ordinal{0};
inline constexpr std::size_t kind_count = 11;

/// An index into a `TextTable`. 0 is the empty text.
using TextRef = std::uint32_t;

enum class EventType : std::uint8_t {
#define EVENT(name, ...) name,
#include "events/event_types.inl"
#undef EVENT
};

/// One row of event_types.inl.
struct EventInfo {
    enum Trait : std::uint16_t {
        common = 1U << 0U,  ///< Most of a long history, so each walk has a quick path for it.
        merged = 1U << 1U,  ///< Part of a run of merged calls.
        moves_balance = 1U << 2U,
        never_negative = 1U << 3U,
        yes_or_no = 1U << 4U,  ///< `amount` is 1 or 0.
        opens_goal = 1U << 5U,
        sets_count = 1U << 6U,
        sets_rate = 1U << 7U,
        steady = 1U << 8U,  ///< It records what a rate has brought.
        shares = 1U << 9U,  ///< It changes the state's `Sharing`.
    };

    /// The `type` that `waymark log` shows.
    std::string_view name;
    /// The first save format that has it.
    std::uint8_t format;
    /// What `subject` and `object` refer to.
    std::optional<Kind> subject;
    std::optional<Kind> object;
    /// What a log puts before the amount. Empty if it shows none.
    std::string_view sign;
    unsigned traits;
};

inline constexpr auto event_types = [] {
    using enum Kind;
    using enum EventInfo::Trait;
    constexpr std::optional<Kind> none;
    return std::to_array<EventInfo>({
#define EVENT(name, ...) {#name, __VA_ARGS__},
#include "events/event_types.inl"
#undef EVENT
    });
}();
inline constexpr std::size_t event_type_count = event_types.size();

[[nodiscard]] constexpr const EventInfo& info_of(EventType type) { return event_types[static_cast<std::size_t>(type)]; }
[[nodiscard]] constexpr bool has_trait(EventType type, EventInfo::Trait trait) {
    return (info_of(type).traits & trait) != 0;
}
[[nodiscard]] constexpr std::string_view name_of(EventType type) { return info_of(type).name; }
[[nodiscard]] constexpr std::uint32_t format_of(EventType type) { return info_of(type).format; }
[[nodiscard]] constexpr std::optional<Kind> subject_kind(EventType type) { return info_of(type).subject; }
[[nodiscard]] constexpr std::optional<Kind> object_kind(EventType type) { return info_of(type).object; }
[[nodiscard]] constexpr bool is_common(EventType type) { return has_trait(type, EventInfo::common); }
[[nodiscard]] constexpr bool is_merged(EventType type) { return has_trait(type, EventInfo::merged); }

/// What ends with an event.
enum class Boundary : std::uint8_t {
    none,
    inner_action,  ///< An action inside a migration: goals are checked here, but no save or chunk may end here.
    action,        ///< An atomic group of events.
    member,        ///< An action inside a `group`: goals are not checked here.
};
inline constexpr std::size_t boundary_count = 4;

[[nodiscard]] constexpr bool checks_goals(Boundary ends) {
    return ends == Boundary::action || ends == Boundary::inner_action;
}

/// One fact. Fields that its type does not mention keep their defaults.
struct Event {
    EventType type = EventType::earned;
    Boundary ends = Boundary::none;
    Ordinal subject = no_ordinal;
    Ordinal object = no_ordinal;
    TextRef why = 0;
    TextRef name = 0;
    TextRef data = 0;
    GameTime time = 0;
    Amount amount{};
    Amount total{};
};

}  // namespace waymark::detail
