#include "projections/state/names.hpp"

#include <bit>

#include "projections/state/packed_ids.hpp"

namespace waymark::detail {

NameTable::NameTable(std::shared_ptr<const PackedIds> packed) : packed_(std::move(packed)), first_(packed_->size()) {}

const std::string& NameTable::packed_id(Ordinal ordinal) const { return packed_->string(ordinal); }

std::string_view NameTable::view(Ordinal ordinal) const {
    return ordinal >= first_ ? ids_[ordinal - first_] : packed_->view(ordinal);
}

std::vector<std::string> NameTable::ids() const {
    std::vector<std::string> all(size());
    for (Ordinal ordinal = 0; ordinal < size(); ++ordinal) all[ordinal] = view(ordinal);
    return all;
}

Ordinal NameTable::look_up(std::string_view id) const {
    for (std::size_t slot = std::hash<std::string_view>{}(id); !slots_.empty(); ++slot) {
        const Ordinal position = slots_[slot & (slots_.size() - 1)];
        if (position == no_ordinal) break;
        if (position < ids_.size() && ids_[position] == id) return first_ + position;
    }
    return packed_ ? packed_->find(id) : no_ordinal;
}

void NameTable::index(std::size_t position) {
    std::size_t slot = std::hash<std::string_view>{}(ids_[position]);
    while (slots_[slot & (slots_.size() - 1)] != no_ordinal) ++slot;
    slots_[slot & (slots_.size() - 1)] = static_cast<Ordinal>(position);
    ++used_slots_;
    if (position <= UINT8_MAX)
        guesses_[quick_hash(ids_[position]) % guesses_.size()] = static_cast<std::uint8_t>(position);
}

void NameTable::index_all() {
    slots_ = std::vector(std::bit_ceil(3 * ids_.size() + 4), no_ordinal);
    used_slots_ = 0;
    for (std::size_t position = 0; position < ids_.size(); ++position) index(position);
}

void NameTable::assign(Ordinal ordinal, std::string_view id) {
    if (ordinal < size() && view(ordinal) == id) return;
    std::string own(id);
    if (ordinal < first_) {
        ids_ = ids();
        packed_.reset();
        first_ = 0;
        index_all();
    }
    if (2 * used_slots_ >= slots_.size()) index_all();
    if (ordinal == size()) ids_.emplace_back();
    ids_[ordinal - first_] = std::move(own);
    index(ordinal - first_);
}

}  // namespace waymark::detail
