#pragma once

#include <map>
#include <string>

#include "migrate/importers/collection.hpp"

namespace waymark::detail {

/// What `entry` says of its thing, by the names of `fields_of` the section, or under "" if that has none.
/// Fails if it holds something that may be the thing's value, but that neither a name nor the layout identifies.
[[nodiscard]] std::map<std::string, JsonField> fields_in(MapSection section, const SavedEntry& entry,
                                                         const Layout& layout);

}  // namespace waymark::detail
