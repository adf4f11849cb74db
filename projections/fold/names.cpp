#include "projections/fold/names.hpp"

namespace waymark::detail {

Slot NameTable::find(std::string_view id) const {
    // Most games have a few currencies, and comparing those beats hashing.
    if (ids_.size() <= 8) {
        for (Slot slot = 0; slot < size(); ++slot) {
            if (ids_[slot] == id) return slot;
        }
        return no_slot;
    }
    const auto found = slots_.find(id);
    return found == slots_.end() ? no_slot : found->second;
}

void NameTable::assign(Slot slot, std::string_view id) {
    if (slot == size()) {
        ids_.emplace_back(id);
    } else {
        // Another slot may have taken the old id already, in the same set of renames.
        if (const auto old = slots_.find(ids_[slot]); old != slots_.end() && old->second == slot) slots_.erase(old);
        ids_[slot] = id;
    }
    slots_[ids_[slot]] = slot;
}

}  // namespace waymark::detail
