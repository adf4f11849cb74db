#include "migrate/importers/collection_check.hpp"

#include <algorithm>

#include "migrate/importers/entry_fields.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {

void CollectionCheck::note_entry(const SavedEntry& entry, bool is_known) {
    // Unexplained numbers pass for ids only if each is an entry's own, and none repeats where ids would not.
    if (entry.is_listed && entry.label && entry.label->is(Node::Type::number) && !layout_.key &&
        layout_.renames.empty()) {
        if (!ids_.declares(kind_of(section_), entry.id) || texts_.contains(entry.id)) refuse_bare_numbers();
        ++numbers_;
        if (entry.id == "0" || entry.id == "1") ++zeros_and_ones_;
    }
    if (is_known) {
        ++known_;
        return;
    }
    const auto fields = guarded([&] { return fields_in(section_, entry, layout_); });
    const bool holds_something =
        !fields || std::ranges::any_of(*fields, [](const auto& field) { return !field.second.is_blank(); });
    if (holds_something && unknown_++ == 0) first_unknown_ = entry.id;
}

void CollectionCheck::check_unique(const SavedEntry& entry) {
    // Stacks add up, unless their keys name them.
    const bool is_stack = section_ == MapSection::carried;
    if (is_stack && (entry.label || collection_.is(Node::Type::array))) return;
    entry.field.check_repeat_of({.text = texts_.try_emplace(entry.id, entry.field.text).first->second});
    const auto own_id = is_stack ? entry.field.at("/id") : std::nullopt;
    if (own_id && !own_id->is_blank() && read_label(*own_id) != entry.id && ids_.find(Kind::item, read_label(*own_id)))
        own_id->fail(R"(this is another item than its key says. If the keys are slots, give the map key = "id")");
}

void CollectionCheck::finish(std::vector<Warning>& warnings) const {
    if (numbers_ > 1 && zeros_and_ones_ == numbers_) refuse_bare_numbers();
    if (numbers_ > 0)
        warnings.push_back(
            collection_.warning(R"(these numbers are taken for ids; confirm that with key = "" in the map)"));

    if (unknown_ > 0) {
        const Kind kind = kind_of(section_);
        const std::string cause = "the rules have no " + std::string(name_of(kind)) + " " + excerpt(first_unknown_) +
                                  ids_.suggest(kind, first_unknown_) +
                                  (unknown_ > 1 ? ", nor " + std::to_string(unknown_ - 1) + " more here" : "");
        if (known_ == 0) {
            collection_.fail(cause + R"(, so nothing of this would be imported. Check the map's pointer and "key", or )"
                                     R"(rename or skip entries with its "ids")");
        }
        warnings.push_back(collection_.warning(cause + "; that is left out"));
    }

    // A game may leave out a default, but a member that no entry has is a mistake in the map.
    for (const auto& [name, path] : layout_.fields) {
        if (known_ == 0 || !path || fields_.contains(name)) continue;
        const std::string cause = "the map reads " + excerpt(*path) + " of each entry, but none has it";
        if (name == main_field_of(section_)) collection_.fail(cause);
        warnings.push_back(collection_.warning(cause));
    }
}

void CollectionCheck::refuse_bare_numbers() const {
    collection_.fail(R"(these numbers may be ids, values by position or bit masks. Say which in the map: key = "" for )"
                     R"(ids, "ids" for positions, or "bits" and "ids" for masks)");
}

}  // namespace waymark::detail
