#include "projections/state/names.hpp"

#include <algorithm>
#include <bit>

namespace waymark::detail {

Ordinal NameTable::look_up(std::string_view id) const {
    if (slots_.empty()) return no_ordinal;
    for (std::size_t slot = std::hash<std::string_view>{}(id);; ++slot) {
        const Ordinal ordinal = slots_[slot & (slots_.size() - 1)];
        if (ordinal == no_ordinal || (ordinal < size() && ids_[ordinal] == id)) return ordinal;
    }
}

void NameTable::index(Ordinal ordinal) {
    std::size_t slot = std::hash<std::string_view>{}(ids_[ordinal]);
    while (slots_[slot & (slots_.size() - 1)] != no_ordinal) ++slot;
    slots_[slot & (slots_.size() - 1)] = ordinal;
    ++used_slots_;
}

void NameTable::reserve(std::size_t ids) {
    ids_.reserve(ids);
    slots_ = std::vector(std::bit_ceil(2 * std::max<std::size_t>(ids, size()) + 2), no_ordinal);
    used_slots_ = 0;
    for (Ordinal ordinal = 0; ordinal < size(); ++ordinal) index(ordinal);
}

void NameTable::assign(Ordinal ordinal, std::string_view id) {
    std::string own(id);
    if (2 * used_slots_ >= slots_.size()) reserve(ids_.size() + ids_.size() / 2 + 1);
    if (ordinal == size()) ids_.emplace_back();
    ids_[ordinal] = std::move(own);
    index(ordinal);
    if (ordinal <= UINT8_MAX)
        guesses_[quick_hash(ids_[ordinal]) % guesses_.size()] = static_cast<std::uint8_t>(ordinal);
}

}  // namespace waymark::detail
