#include "projections/state/packed_ids.hpp"

#include <bit>

#include "events/codec/bytes.hpp"

namespace waymark::detail {

void PackedIds::append(std::string& bytes, std::string_view id) {
    bytes.push_back(static_cast<char>(id.size()));
    bytes.push_back(static_cast<char>(id.size() >> 8U));
    bytes += id;
}

PackedIds::PackedIds(std::string bytes) : bytes_(std::move(bytes)) {
    constexpr std::size_t size_bytes = sizeof(std::uint16_t);
    starts_.reserve(bytes_.size() / 8);
    for (std::size_t at = 0; at < bytes_.size();) {
        const std::size_t size = bytes_.size() - at > size_bytes ? load<std::uint16_t>(&bytes_[at]) : 0;
        check_format(size > 0 && size <= bytes_.size() - at - size_bytes, "a snapshot's keys make no sense");
        starts_.push_back(static_cast<std::uint32_t>(at));
        at += size_bytes + size;
    }
    slots_.assign(std::bit_ceil(2 * starts_.size() + 1), no_ordinal);
    for (Ordinal ordinal = 0; ordinal < size(); ++ordinal) {
        std::size_t slot = std::hash<std::string_view>{}(view(ordinal));
        while (slots_[slot & (slots_.size() - 1)] != no_ordinal) ++slot;
        slots_[slot & (slots_.size() - 1)] = ordinal;
    }
}

std::string_view PackedIds::view(Ordinal ordinal) const {
    const char* start = &bytes_[starts_[ordinal]];
    return {start + sizeof(std::uint16_t), load<std::uint16_t>(start)};
}

const std::string& PackedIds::string(Ordinal ordinal) const {
    const std::lock_guard lock(mutex_);
    return strings_.try_emplace(ordinal, view(ordinal)).first->second;
}

Ordinal PackedIds::find(std::string_view id) const {
    for (std::size_t slot = std::hash<std::string_view>{}(id);; ++slot) {
        const Ordinal ordinal = slots_[slot & (slots_.size() - 1)];
        if (ordinal == no_ordinal || view(ordinal) == id) return ordinal;
    }
}

}  // namespace waymark::detail
