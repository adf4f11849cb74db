#pragma once

#include <algorithm>
#include <array>
#include <waymark/progress.hpp>

#include "events/event.hpp"

/// The vocabulary of conditions. The rules' reader, writer and JSON Schema all follow this table.
namespace waymark::detail {

struct MeasureInfo {
    enum Trait : std::uint8_t {
        per_thing = 1U << 0U,  ///< One thing's own number, which the state holds.
        yes_or_no = 1U << 1U,  ///< 1 or 0, so it takes no bounds.
        has_parts = 1U << 2U,
        logical = 1U << 3U,         ///< Its parts alone decide whether it holds.
        takes_family = 1U << 4U,    ///< Its subject may be a prefix.
        one_by_default = 1U << 5U,  ///< Without a bound it asks for at least 1.
        id_leads = 1U << 6U,        ///< In English the id comes first: "gold earned".
    };

    Measure measure;
    std::string_view name;
    /// The first save format whose rules can hold it.
    std::uint8_t format;
    std::optional<Kind> subject;
    unsigned traits;
    /// The key that tells such a condition in a file. Of the measures that share one, the first is the default.
    std::string_view key;
    /// Other keys for `at_least`.
    std::array<std::string_view, 3> synonyms;
    /// Of its key, for an editor to show.
    std::string_view description;
    /// If it can be counted `since` a reset: the event that sets that count.
    std::optional<EventType> count_set{};
};

/// By `Measure`.
inline constexpr auto measure_table = [] {
    using enum MeasureInfo::Trait;
    return std::to_array<MeasureInfo>({
        {Measure::balance,
         "balance",
         1,
         Kind::currency,
         per_thing | id_leads,
         "currency",
         {"amount"},
         "A currency's balance, or a total."},
        {Measure::earned,
         "earned",
         1,
         Kind::currency,
         per_thing | id_leads,
         "currency",
         {"amount"},
         "",
         EventType::earned_count_set},
        {Measure::spent,
         "spent",
         1,
         Kind::currency,
         per_thing | id_leads,
         "currency",
         {"amount"},
         "",
         EventType::spent_count_set},
        {Measure::owned,
         "owned",
         1,
         Kind::generator,
         per_thing | id_leads,
         "generator",
         {"owned"},
         "How many of a generator are owned, or were bought."},
        {Measure::value, "value", 1, Kind::value, per_thing | id_leads, "value", {}, "A number that the game stores."},
        {Measure::flag, "flag", 1, Kind::flag, per_thing | yes_or_no, "flag", {}, "A flag is set."},
        {Measure::knows,
         "knows",
         1,
         Kind::knowledge,
         per_thing | yes_or_no,
         "knows",
         {},
         "The player has this knowledge."},
        {Measure::goal, "goal", 1, Kind::goal, per_thing | yes_or_no, "goal", {}, "A goal is completed."},
        {Measure::has,
         "has",
         1,
         Kind::item,
         per_thing | one_by_default,
         "has",
         {"count"},
         "How many of an item are carried or installed. Without a bound: at least 1."},
        {Measure::installed,
         "installed",
         1,
         Kind::item,
         per_thing | yes_or_no,
         "installed",
         {},
         "An item is installed."},
        {Measure::at, "at", 1, Kind::place, per_thing | yes_or_no, "at", {}, "The player is at a place."},
        {Measure::visited,
         "visited",
         1,
         Kind::place,
         per_thing | yes_or_no,
         "visited",
         {},
         "The player has been to a place."},
        {Measure::any, "any", 1, {}, has_parts | logical, "any", {}, "At least one of these holds."},
        {Measure::all, "all", 1, {}, has_parts | logical, "all", {}, "Each of these holds."},
        {Measure::purchased,
         "purchased",
         2,
         Kind::generator,
         per_thing | id_leads,
         "generator",
         {"owned"},
         "",
         EventType::purchased_count_set},
        {Measure::stat,
         "stat",
         2,
         Kind::stat,
         per_thing | takes_family,
         "stat",
         {"amount", "count"},
         "A stat, or the sum of a family of them.",
         EventType::stat_count_set},
        {Measure::resets,
         "resets",
         2,
         Kind::reset,
         0,
         "resets",
         {"amount", "count"},
         "How many reset actions named it.",
         EventType::resets_count_set},
        {Measure::time,
         "time",
         2,
         {},
         0,
         "measure",
         {"amount"},
         "Game time in milliseconds.",
         EventType::time_count_set},
        {Measure::flags,
         "flags",
         2,
         Kind::flag,
         takes_family,
         "flags",
         {"amount", "count"},
         "How many flags of a family are set."},
        {Measure::lying,
         "lying",
         2,
         Kind::item,
         id_leads | one_by_default,
         "lying",
         {"count"},
         "How many of an item lie in a place. Without a bound: at least 1."},
        {Measure::of, "of", 2, {}, has_parts, "of", {"amount", "count"}, "How many of these hold."},
        {Measure::sum, "sum", 2, {}, has_parts, "sum", {"amount", "count", "owned"}, "The total of these."},
        {Measure::negation, "not", 2, {}, has_parts | logical, "not", {}, "This does not hold."},
        {Measure::action, "action", 2, {}, 0, "", {}, ""},
    });
}();

[[nodiscard]] constexpr const MeasureInfo& info_of(Measure measure) {
    return measure_table.at(static_cast<std::size_t>(measure));
}
static_assert(std::ranges::all_of(measure_table, [](const MeasureInfo& row) { return &info_of(row.measure) == &row; }));

[[nodiscard]] constexpr bool has_trait(Measure measure, MeasureInfo::Trait trait) {
    return (info_of(measure).traits & trait) != 0;
}
[[nodiscard]] constexpr bool is_yes_or_no(Measure measure) { return has_trait(measure, MeasureInfo::yes_or_no); }
/// Whether it is a number that takes bounds.
[[nodiscard]] constexpr bool is_quantity(Measure measure) {
    return !is_yes_or_no(measure) && !has_trait(measure, MeasureInfo::logical);
}
[[nodiscard]] constexpr bool has_subject(Measure measure) { return info_of(measure).subject.has_value(); }
/// Only for a measure that `has_subject`.
[[nodiscard]] constexpr Kind kind_measured_by(Measure measure) { return info_of(measure).subject.value_or(Kind{}); }
[[nodiscard]] constexpr bool is_of_currency(Measure measure) { return info_of(measure).subject == Kind::currency; }

/// By `Compare`.
inline constexpr std::array<std::string_view, 5> comparison_names{"at_least", "above", "at_most", "below", "exactly"};

/// `exactly` is neither.
[[nodiscard]] constexpr bool is_lower_bound(Compare one) { return one == Compare::at_least || one == Compare::above; }
[[nodiscard]] constexpr bool is_upper_bound(Compare one) { return one == Compare::at_most || one == Compare::below; }

}  // namespace waymark::detail
