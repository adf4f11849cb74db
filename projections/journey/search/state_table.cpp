#include "projections/journey/search/state_table.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace waymark::detail::journey {

namespace {

// Variables are packed in groups of eight: a byte of their lowest bits. The variables with more to say follow, each as
// its index and its other bits, seven to a byte.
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

/// Packs the group that starts at `values`, whose index is `first`, and returns the new end of `rest`.
inline char* pack_group(const std::int32_t* values, std::size_t first, char* low, char* rest) {
    constexpr std::uint64_t lowest = 1U | std::uint64_t{1} << 32U;
    const auto pair = [&](std::size_t index) {
        return static_cast<std::uint32_t>(values[index]) | std::uint64_t{static_cast<std::uint32_t>(values[index + 1])}
                                                               << 32U;
    };
    const std::array<std::uint64_t, 4> pairs{pair(0), pair(2), pair(4), pair(6)};
    const std::uint64_t bits =
        (pairs[0] & lowest) | (pairs[1] & lowest) << 2U | (pairs[2] & lowest) << 4U | (pairs[3] & lowest) << 6U;
    low[first / group] = static_cast<char>(bits | bits >> 31U);
    if (((pairs[0] | pairs[1] | pairs[2] | pairs[3]) & ~lowest) == 0) return rest;
    for (std::size_t index = 0; index < group; ++index) {
        const auto value = static_cast<std::uint32_t>(values[index]);
        if (value > 1) rest = put_number(put_number(rest, static_cast<std::uint32_t>(first + index)), value >> 1U);
    }
    return rest;
}

/// Multiplicative hashing, eight bytes at a time.
std::uint32_t hash_of(std::string_view key) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    std::uint64_t hash = key.size();
    const auto mix = [&](std::uint64_t word) { hash = (hash ^ hash >> 29U ^ word) * golden_ratio; };
    std::uint64_t word = 0;
    for (; key.size() >= sizeof(word); key.remove_prefix(sizeof(word))) {
        std::memcpy(&word, key.data(), sizeof(word));
        mix(word);
    }
    for (const char byte : key) word = word << 8U | static_cast<std::uint8_t>(byte);
    mix(word);
    mix(0);
    return static_cast<std::uint32_t>(hash >> 32U);
}

/// By half of a byte: its bits, as variables.
constexpr auto unpacked = [] {
    std::array<std::array<std::int32_t, group / 2>, 16> groups{};
    for (std::size_t bits = 0; bits < groups.size(); ++bits) {
        for (std::size_t bit = 0; bit < group / 2; ++bit)
            groups[bits][bit] = static_cast<std::int32_t>(bits >> bit & 1U);
    }
    return groups;
}();

}  // namespace

std::string_view StateTable::pack(const Values& values) {
    constexpr std::size_t most_bytes_a_var = 11;
    scratch_.resize(width_ * most_bytes_a_var);
    char* low = scratch_.data();
    char* rest = low + (width_ + group - 1) / group;
    std::size_t first = 0;
    for (; first + group <= width_; first += group) rest = pack_group(values.data() + first, first, low, rest);
    if (first < width_) {
        std::array<std::int32_t, group> last{};
        std::copy_n(values.data() + first, width_ - first, last.begin());
        rest = pack_group(last.data(), first, low, rest);
    }
    return {low, static_cast<std::size_t>(rest - low)};
}

void StateTable::unpack(std::uint32_t number, Values& values) const {
    std::string_view bytes = stored(number);
    const std::size_t groups = (width_ + group - 1) / group;
    values.resize(groups * group);
    for (std::size_t index = 0; index < groups; ++index) {
        const unsigned byte = static_cast<std::uint8_t>(bytes[index]);
        std::memcpy(&values[index * group], unpacked[byte & 15U].data(), sizeof(unpacked[0]));
        std::memcpy(&values[index * group + group / 2], unpacked[byte >> 4U].data(), sizeof(unpacked[0]));
    }
    values.resize(width_);
    bytes.remove_prefix(groups);
    while (!bytes.empty()) {
        const std::uint32_t index = take_number(bytes);
        values[index] |= static_cast<std::int32_t>(take_number(bytes) << 1U);
    }
}

std::string_view StateTable::stored(std::uint32_t number) const {
    const std::size_t end = number + std::size_t{1} < starts_.size() ? starts_[number + 1] : packed_.size();
    return {packed_.data() + starts_[number], end - starts_[number]};
}

StateTable::Entry& StateTable::bucket_for(std::string_view key) {
    const auto hash = hash_of(key);
    for (std::size_t at = hash;; ++at) {
        Entry& entry = buckets_[at & (buckets_.size() - 1)];
        if (entry.number_after == 0) entry.hash = hash;
        if (entry.number_after == 0 || (entry.hash == hash && stored(entry.number_after - 1) == key)) return entry;
    }
}

std::optional<std::uint32_t> StateTable::find(const Values& values) {
    const Entry& entry = bucket_for(pack(values));
    return entry.number_after == 0 ? std::nullopt : std::optional(entry.number_after - 1);
}

std::pair<std::uint32_t, bool> StateTable::insert(const Values& values) {
    const std::string_view key = pack(values);
    Entry& entry = bucket_for(key);
    if (entry.number_after != 0) return {entry.number_after - 1, false};
    const auto number = static_cast<std::uint32_t>(starts_.size());
    starts_.push_back(packed_.size());
    packed_ += key;
    entry.number_after = number + 1;
    if (starts_.size() * 2 > buckets_.size()) grow();
    return {number, true};
}

void StateTable::grow() {
    const std::vector<Entry> old = std::exchange(buckets_, std::vector<Entry>(buckets_.size() * 2));
    for (const Entry& entry : old) {
        if (entry.number_after == 0) continue;
        std::size_t at = entry.hash & (buckets_.size() - 1);
        while (buckets_[at].number_after != 0) at = (at + 1) & (buckets_.size() - 1);
        buckets_[at] = entry;
    }
}

}  // namespace waymark::detail::journey
