#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "migrate/importers/current_ids.hpp"

namespace waymark::detail {

/// A top-level key of a map. Each is named after the key of `waymark state --json` that it fills.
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
};

/// One line of a map: where an old save keeps something.
struct Mapping {
    MapSection section = MapSection::currencies;
    /// As the rules now have it. Empty: the pointers lead to everything in this section.
    std::string id{};
    /// Such as "earned". Empty: the pointers lead to the whole thing.
    std::string field{};
    /// JSON Pointers, of which the first present wins.
    std::vector<std::string> pointers{};
};

/// What the section's ids name.
[[nodiscard]] Kind kind_of(MapSection section);
/// The fields that a thing of this section has, if several. A bare value stands for the first.
[[nodiscard]] const std::vector<std::string>& fields_of(MapSection section);

/// An import happens once, so any mistake in the map is an error rather than a warning.
[[nodiscard]] Result<std::vector<Mapping>> read_save_map(const std::filesystem::path& file, const CurrentIds& ids);

}  // namespace waymark::detail
