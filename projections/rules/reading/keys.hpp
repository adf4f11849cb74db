#pragma once

#include <map>
#include <string>
#include <vector>
#include <waymark/action.hpp>

#include "projections/rules/measures.hpp"

namespace waymark::detail {

using Keys = std::vector<std::string>;

struct KeyInfo {
    std::string_view name;
    /// The definition in the JSON Schema that its value fits.
    std::string_view type;
    std::string_view description{};
    bool is_required = false;
};

struct TableInfo {
    /// A file has one such table, or a list of them, or has them inside others.
    enum class Holds { one, entries, part };

    std::string_view name;
    Holds holds;
    std::string_view description;
    std::vector<KeyInfo> keys;
};

/// The tables of a rules file. docs/rules.schema.json is generated from them.
[[nodiscard]] const std::vector<TableInfo>& rules_tables();
/// Their keys, by the table's name; "file" is the top level.
[[nodiscard]] const std::map<std::string, Keys, std::less<>>& table_keys();

/// The keys of each form of condition, its bounds included. The first one tells the form.
[[nodiscard]] const std::vector<Keys>& condition_keys();
/// The measures of the form that `key` tells, the default first.
[[nodiscard]] std::vector<Measure> measures_with_key(std::string_view key);
/// How a file usually spells `at_least` for a measure.
[[nodiscard]] std::string_view usual_bound_key(Measure measure);

/// The key of an action's subject, in an action line and in a goal's `on`. Empty if it has none.
[[nodiscard]] std::string_view subject_key(Verb verb);
/// The key of a reset's list of this kind, such as "flags".
[[nodiscard]] std::string list_key(Kind kind);

}  // namespace waymark::detail
