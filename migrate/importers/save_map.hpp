#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>
#include <waymark/old_save.hpp>

#include "migrate/current_ids.hpp"

namespace waymark::detail {

/// A key of a map. Those before `resets` are named after the key of `waymark state --json` that they fill, and those
/// after it stand only under `since`.
enum class MapSection {
    currencies,
    generators,
    flags,
    knowledge,
    goals,
    values,
    place,
    visited,
    carried,
    installed,
    lying,
    used,
    time,
    stats,
    resets,
    earned,
    spent,
    purchased,
};

/// How the value at a pointer is laid out, where that is not the plain way. Paths are pointers from an entry.
struct Layout {
    /// The path of an entry's label.
    std::optional<std::string> key{};
    /// The path of each of `fields_of` the section, or of "" if it has none. No path: it is true of every entry.
    std::map<std::string, std::optional<std::string>> fields{};
    /// The field that an entry stands for if it is a bare value.
    std::string bare_field{};

    /// At most one of these turns labels into ids: a list by number, a pointer to such a list in the save, a pattern
    /// whose * is the label, or a table. The empty id skips an entry.
    std::optional<std::vector<std::string>> ids{};
    std::optional<std::string> ids_pointer{};
    std::string pattern{};
    std::map<std::string, std::string> renames{};
    /// The number of the first position or bit.
    std::int64_t first = 0;
    /// How many switches each number holds, lowest bit first. 0: it is no bit mask.
    int bits = 0;

    /// For `lying`, at most one: the layout of each place's inventory.
    std::vector<Layout> items{};
    /// For `time`: so many milliseconds are `ticks` of the save's units.
    Amount milliseconds = 1;
    Amount ticks = 1;

    [[nodiscard]] bool numbers_entries() const { return ids || ids_pointer || !pattern.empty(); }
    /// Whether one of `fields` is an element of its entry.
    [[nodiscard]] bool reads_elements() const;
};

struct Source {
    /// JSON Pointers, of which the first present wins.
    std::vector<std::string> pointers{};
    Layout layout{};
    /// It is read even if an earlier source is present.
    bool also = false;
};

/// One line of a map: where an old save keeps something.
struct Mapping {
    MapSection section = MapSection::currencies;
    /// As the rules now have it. Empty: the sources hold everything in this section.
    std::string id{};
    /// Such as "earned". Empty: the sources hold the whole thing.
    std::string field{};
    /// The first present wins.
    std::vector<Source> sources{};
    /// The reset since which this is counted, if any.
    std::string since{};
};

/// What the section's ids name.
[[nodiscard]] Kind kind_of(MapSection section);
/// The fields that a thing of this section has, if several. A bare value stands for the first.
[[nodiscard]] const std::vector<std::string>& fields_of(MapSection section);
/// The first of them, or "".
[[nodiscard]] std::string main_field_of(MapSection section);
/// Whether a thing of this section is only on or off.
[[nodiscard]] bool holds_switches(MapSection section);

/// An import happens once, so any mistake in the map throws `Failure`.
[[nodiscard]] std::vector<Mapping> read_save_map(const OldSave& old_save, const CurrentIds& ids);

}  // namespace waymark::detail
