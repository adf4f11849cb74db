#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "migrate/importers/save_map.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {

/// A value of an old save, and where it is.
struct Located {
    const Node* node = nullptr;
    std::string pointer{};
    /// It is the thing's id in a list of those that are set.
    bool is_listed = false;

    /// `member` must be one of this value's children.
    [[nodiscard]] Located child(const Node& member) const;
    /// `cause`, with the file, line and pointer.
    [[nodiscard]] Error error(const std::string& file, const Error& cause) const;
};

/// The items that an old save has at one place, or in the player's hands.
struct Inventory {
    /// By current id.
    std::map<std::string, std::int64_t> counts;
    /// The save lists all that is there, so of any other item there is none.
    bool is_complete = false;
};

/// What a map picks out of an old save.
struct Findings {
    /// By section, current id, and field if the section has fields.
    std::map<std::tuple<MapSection, std::string, std::string>, Located> fields;
    /// `lying`, by the place's current id, and `carried`, under the empty id.
    std::map<std::string, Inventory> inventories;
    /// Pointers to all that is in neither.
    std::vector<std::string> left_out;
};

/// The findings point into `save`.
[[nodiscard]] Result<Findings> apply_map(std::span<const Mapping> map, const Node& save, const CurrentIds& ids,
                                         const std::string& file, std::vector<Warning>& warnings);

}  // namespace waymark::detail
