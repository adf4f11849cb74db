#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>
#include <waymark/save.hpp>

#include "projections/play/preconditions.hpp"

namespace waymark::detail {

/// The ids that a game has asked a handle for.
class HandleTable {
public:
    struct Entry {
        Kind kind;
        std::string id;
        /// `no_ordinal` for a family member or a value that the save had not met when it was last looked for.
        Ordinal ordinal = no_ordinal;
    };

    /// The same handle each time. It is `unknown_id` unless an action could be about this id.
    [[nodiscard]] Result<Handle> handle(const Catalog& catalog, Kind kind, std::string_view id) {
        if (static_cast<std::size_t>(kind) >= kind_count)
            return Error{ErrorCode::invalid_input, "there is no such kind"};
        const Ordinal ordinal = catalog.names[kind].find(id);
        if (kind != Kind::value && catalog.rules->entry(kind, ordinal, id) == nullptr)
            return unknown_id(catalog, kind, id);
        const auto [found, is_new] = handles_.try_emplace({kind, std::string(id)}, Handle(entries_.size() + 1));
        if (is_new) entries_.push_back(std::make_unique<Entry>(Entry{kind, std::string(id), ordinal}));
        return found->second;
    }

    /// Null unless the handle is one of this table's, for a thing of that kind.
    [[nodiscard]] const Entry* find(const Catalog& catalog, std::optional<Kind> kind, Handle handle) {
        const std::size_t index = static_cast<std::size_t>(handle) - 1;
        if (index >= entries_.size() || entries_[index]->kind != kind) return nullptr;
        Entry& entry = *entries_[index];
        if (entry.ordinal == no_ordinal) entry.ordinal = catalog.names[entry.kind].find(entry.id);
        return &entry;
    }

    /// For when the save has been given another history.
    void forget_ordinals() {
        for (const auto& entry : entries_) entry->ordinal = no_ordinal;
    }

private:
    /// An entry stays where it is, since a listener may ask for a handle during an action.
    std::vector<std::unique_ptr<Entry>> entries_;
    std::map<std::pair<Kind, std::string>, Handle> handles_;
};

}  // namespace waymark::detail
