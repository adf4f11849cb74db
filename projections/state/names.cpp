#include "projections/state/names.hpp"

namespace waymark::detail {

Ordinal NameTable::look_up(std::string_view id) const {
    const auto found = ordinals_.find(id);
    return found == ordinals_.end() ? no_ordinal : found->second;
}

void NameTable::assign(Ordinal ordinal, std::string_view id) {
    if (ordinal == size()) {
        ids_.emplace_back(id);
    } else {
        // Another ordinal may have taken the old id already, in the same set of renames.
        if (const auto old = ordinals_.find(ids_[ordinal]); old != ordinals_.end() && old->second == ordinal)
            ordinals_.erase(old);
        ids_[ordinal] = id;
    }
    ordinals_[ids_[ordinal]] = ordinal;
    if (ordinal <= UINT8_MAX)
        guesses_[quick_hash(ids_[ordinal]) % guesses_.size()] = static_cast<std::uint8_t>(ordinal);
}

}  // namespace waymark::detail
