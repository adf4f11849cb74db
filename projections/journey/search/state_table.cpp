#include "projections/journey/search/state_table.hpp"

#include <algorithm>
#include <functional>

namespace waymark::detail::journey {

namespace {

// Cells are packed in groups of eight: a byte of their lowest bits. The cells with more to say follow, each as its
// index and its other bits, seven to a byte.
constexpr std::size_t group = 8;

char* put_number(char* out, std::uint32_t number) {
    for (; number >= 0x80U; number >>= 7U) *out++ = static_cast<char>(number | 0x80U);
    *out++ = static_cast<char>(number);
    return out;
}

std::uint32_t take_number(std::string_view& bytes) {
    std::uint32_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(bytes.front());
        bytes.remove_prefix(1);
        number |= (byte & 0x7FU) << shift;
        if (byte < 0x80U) return number;
    }
}

/// Packs `count` cells from `first` on, and returns the new end of `rest`.
inline char* pack_group(const std::int32_t* cells, std::size_t first, std::size_t count, char* low, char* rest) {
    std::uint32_t bits = 0;
    std::uint32_t all = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const auto value = static_cast<std::uint32_t>(cells[first + index]);
        bits |= (value & 1U) << index;
        all |= value;
    }
    low[first / group] = static_cast<char>(bits);
    if (all <= 1) return rest;
    for (std::size_t index = first; index < first + count; ++index) {
        const auto value = static_cast<std::uint32_t>(cells[index]);
        if (value > 1) rest = put_number(put_number(rest, static_cast<std::uint32_t>(index)), value >> 1U);
    }
    return rest;
}

}  // namespace

std::string_view StateTable::pack(const Cells& cells) {
    constexpr std::size_t most_bytes_a_cell = 11;
    scratch_.resize(width_ * most_bytes_a_cell);
    char* low = scratch_.data();
    char* rest = low + (width_ + group - 1) / group;
    std::size_t first = 0;
    for (; first + group <= width_; first += group) rest = pack_group(cells.data(), first, group, low, rest);
    if (first < width_) rest = pack_group(cells.data(), first, width_ - first, low, rest);
    return {low, static_cast<std::size_t>(rest - low)};
}

void StateTable::unpack(std::uint32_t number, Cells& cells) const {
    std::string_view bytes = stored(number);
    cells.resize(width_);
    for (std::size_t index = 0; index < width_; ++index) {
        cells[index] = (static_cast<std::uint8_t>(bytes[index / group]) >> (index % group)) & 1;
    }
    bytes.remove_prefix((width_ + group - 1) / group);
    while (!bytes.empty()) {
        const std::uint32_t index = take_number(bytes);
        cells[index] |= static_cast<std::int32_t>(take_number(bytes) << 1U);
    }
}

std::string_view StateTable::stored(std::uint32_t number) const {
    const std::size_t end = number + std::size_t{1} < starts_.size() ? starts_[number + 1] : packed_.size();
    return {packed_.data() + starts_[number], end - starts_[number]};
}

StateTable::Entry& StateTable::slot_for(std::string_view key) {
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(key));
    for (std::size_t at = hash;; ++at) {
        Entry& entry = slots_[at & (slots_.size() - 1)];
        if (entry.number_after == 0) entry.hash = hash;
        if (entry.number_after == 0 || (entry.hash == hash && stored(entry.number_after - 1) == key)) return entry;
    }
}

std::optional<std::uint32_t> StateTable::find(const Cells& cells) {
    const Entry& entry = slot_for(pack(cells));
    return entry.number_after == 0 ? std::nullopt : std::optional(entry.number_after - 1);
}

std::pair<std::uint32_t, bool> StateTable::insert(const Cells& cells) {
    const std::string_view key = pack(cells);
    Entry& entry = slot_for(key);
    if (entry.number_after != 0) return {entry.number_after - 1, false};
    const auto number = static_cast<std::uint32_t>(starts_.size());
    starts_.push_back(packed_.size());
    packed_ += key;
    entry.number_after = number + 1;
    if (starts_.size() * 2 > slots_.size()) grow();
    return {number, true};
}

void StateTable::grow() {
    const std::vector<Entry> old = std::exchange(slots_, std::vector<Entry>(slots_.size() * 2));
    for (const Entry& entry : old) {
        if (entry.number_after == 0) continue;
        std::size_t at = entry.hash & (slots_.size() - 1);
        while (slots_[at].number_after != 0) at = (at + 1) & (slots_.size() - 1);
        slots_[at] = entry;
    }
}

}  // namespace waymark::detail::journey
