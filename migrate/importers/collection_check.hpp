#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "migrate/importers/collection.hpp"

namespace waymark::detail {

/// Judges, from the entries met in one collection, whether the map fits it. Each function may throw `Failure`.
class CollectionCheck {
public:
    CollectionCheck(MapSection section, const JsonField& collection, const Layout& layout, const CurrentIds& ids)
        : section_(section), collection_(collection), layout_(layout), ids_(ids) {}

    /// For each entry, with whether the rules know its id.
    void note_entry(const SavedEntry& entry, bool is_known);
    /// For each entry that is imported.
    void check_unique(const SavedEntry& entry);
    void note_field(const std::string& name) { fields_.insert(name); }
    void finish(std::vector<Warning>& warnings) const;

private:
    [[noreturn]] void refuse_bare_numbers() const;

    MapSection section_;
    const JsonField& collection_;
    const Layout& layout_;
    const CurrentIds& ids_;
    std::size_t known_ = 0;
    /// Those that hold something.
    std::size_t unknown_ = 0;
    std::string first_unknown_;
    /// The fields that some entry has.
    std::set<std::string> fields_;
    /// By id as written.
    std::map<std::string, std::string_view> texts_;
    /// Of a list of bare numbers that the map does not explain.
    std::size_t numbers_ = 0;
    std::size_t zeros_and_ones_ = 0;
};

}  // namespace waymark::detail
