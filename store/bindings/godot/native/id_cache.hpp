#pragma once

#include <unordered_map>
#include <waymark/save.hpp>

#include "store/bindings/godot/native/engine.hpp"

namespace waymark::godot {

/// What the texts that one save was given lately have come to, since Godot allocates for each conversion. Both
/// functions take a String, a StringName or nil, and their result lasts until the next call.
class IdCache {
public:
    [[nodiscard]] const std::string& utf8(const Variant& text) { return entry_for(text).utf8; }

    [[nodiscard]] const Result<waymark::Handle>& handle(Save& save, Kind kind, const Variant& id) {
        Entry& entry = entry_for(id);
        if (entry.kind != kind) entry.handle = save.handle(kind, entry.utf8);
        entry.kind = kind;
        return entry.handle;
    }

private:
    struct Entry {
        /// Keeps the identity from being reused, and a String from being changed in place.
        Variant text;
        std::string utf8;
        std::optional<Kind> kind{};
        Result<waymark::Handle> handle = waymark::Handle::none;
    };

    Entry& entry_for(const Variant& text) {
        constexpr std::size_t most_entries = 4096;
        const void* identity = text.is_text() ? text.text_identity() : nullptr;
        if (const auto found = entries_.find(identity); found != entries_.end()) return found->second;
        if (entries_.size() == most_entries) entries_.clear();
        return entries_.emplace(identity, Entry{text, identity != nullptr ? text.text() : ""}).first->second;
    }

    std::unordered_map<const void*, Entry> entries_;
};

}  // namespace waymark::godot
