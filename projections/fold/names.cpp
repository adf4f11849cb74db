#include "projections/fold/names.hpp"

namespace waymark::detail {

Slot NameTable::look_up(std::string_view id) const {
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
    if (slot <= UINT8_MAX) guesses_[quick_hash(ids_[slot]) % guesses_.size()] = static_cast<std::uint8_t>(slot);
}

}  // namespace waymark::detail
