#pragma once

#include <map>
#include <string>
#include <vector>
#include <waymark/action.hpp>

namespace waymark::detail {

using Keys = std::vector<std::string>;

/// The keys of each table of a rules file, by the table's name; "file" is the top level.
/// docs/rules.schema.json lists the same.
[[nodiscard]] const std::map<std::string, Keys, std::less<>>& table_keys();

/// The keys of each form of condition, its bounds included. The first one tells the form.
[[nodiscard]] const std::vector<Keys>& condition_keys();

/// The key of an action's subject, in an action line and in a goal's `on`. Empty if it has none.
[[nodiscard]] std::string_view subject_key(Verb verb);
/// The key of a reset's list of this kind, such as "flags".
[[nodiscard]] std::string list_key(Kind kind);

}  // namespace waymark::detail
