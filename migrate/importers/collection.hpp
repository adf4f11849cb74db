#pragma once

#include <functional>
#include <optional>
#include <string>

#include "migrate/importers/json_field.hpp"
#include "migrate/importers/save_map.hpp"

namespace waymark::detail {

/// What an old save holds for one thing.
struct SavedEntry {
    JsonField field;
    /// As the save and the layout give it, which the rules may not know. Empty: the map skips it.
    std::string id{};
    /// The value that names it, if its key or position does not.
    std::optional<JsonField> label{};
    /// It is only an id in a list, and `field` is a true.
    bool is_listed = false;
    /// It names no thing, and its `id` is empty.
    bool is_empty_slot = false;
};

/// The id that `layout`, whose `ids_pointer` has been followed, makes of a label. Nothing past the end of its list.
[[nodiscard]] std::optional<std::string> id_for_label(const std::string& label, const Layout& layout);
/// A string's content or a whole number's digits.
[[nodiscard]] std::string read_label(const JsonField& field);

/// Visits the entries of a table by id, a list of ids, of pairs or of tables, a list by position or bit masks.
/// Fails on an entry that it cannot name.
void for_each_entry(MapSection section, const JsonField& collection, const Layout& layout,
                    const std::function<void(const SavedEntry&)>& visit);

}  // namespace waymark::detail
