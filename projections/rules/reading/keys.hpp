#pragma once

#include <map>
#include <string>
#include <vector>

namespace waymark::detail {

using Keys = std::vector<std::string>;

/// The keys of each table of a rules file, by the table's name; "file" is the top level.
/// docs/rules.schema.json lists the same.
[[nodiscard]] const std::map<std::string, Keys, std::less<>>& table_keys();

/// The keys of each form of condition. The first one tells the form.
[[nodiscard]] const std::vector<Keys>& condition_keys();

}  // namespace waymark::detail
