#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "migrate/importers/current_ids.hpp"

namespace waymark::detail {

/// One line of a map: where an old save keeps something.
struct Mapping {
    Kind kind = Kind::currency;
    /// As the rules now have it. Empty: the place holds everything of this kind, by id.
    std::string id{};
    /// Such as "earned". Empty: the place holds the whole thing.
    std::string field{};
    /// JSON Pointers, of which the first present wins.
    std::vector<std::string> pointers{};
};

/// The fields that a thing of this kind has, if several. A bare value stands for the first.
[[nodiscard]] const std::vector<std::string>& fields_of(Kind kind);

/// An import happens once, so any mistake in the map is an error rather than a warning.
[[nodiscard]] Result<std::vector<Mapping>> read_save_map(const std::filesystem::path& file, const CurrentIds& ids);

}  // namespace waymark::detail
