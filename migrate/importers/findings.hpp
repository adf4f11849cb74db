#pragma once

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
};

/// What a map picks out of an old save.
struct Findings {
    /// By kind, current id, and field if the kind has fields.
    std::map<std::tuple<Kind, std::string, std::string>, Located> fields;
    /// Pointers to all that is in no field.
    std::vector<std::string> left_out;
};

/// The findings point into `save`.
[[nodiscard]] Result<Findings> apply_map(std::span<const Mapping> map, const Node& save, const CurrentIds& ids,
                                         const std::string& file, std::vector<Warning>& warnings);

}  // namespace waymark::detail
