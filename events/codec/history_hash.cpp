#include "events/codec/history_hash.hpp"

// Inlined, the hash of a fixed 80 bytes is a few multiplications.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>

#include "events/amount_parts.hpp"

namespace waymark::detail {
namespace {

std::uint64_t hash_of(const TextTable& texts, TextRef ref) {
    const std::string_view text = texts[ref];
    return text.empty() ? 0 : XXH3_64bits(text.data(), text.size());
}

std::uint64_t coefficient_of(Amount amount) { return static_cast<std::uint64_t>(AmountParts::coefficient(amount)); }

std::uint64_t exponent_of(Amount amount) {
    return amount.is_zero() ? 0 : static_cast<std::uint64_t>(AmountParts::exponent(amount));
}

}  // namespace

HistoryHash extend_hash(HistoryHash before, std::span<const Event> events, const TextTable& texts) {
    for (const Event& event : events) {
        const std::array<std::uint64_t, 10> words{
            static_cast<std::uint64_t>(event.type) | static_cast<std::uint64_t>(event.ends) << 8U,
            event.subject | std::uint64_t{event.object} << 32U,
            static_cast<std::uint64_t>(event.time),
            coefficient_of(event.amount),
            exponent_of(event.amount),
            coefficient_of(event.total),
            exponent_of(event.total),
            hash_of(texts, event.why),
            hash_of(texts, event.name),
            hash_of(texts, event.data),
        };
        before = XXH3_64bits_withSeed(words.data(), sizeof words, before);
    }
    return before;
}

std::string hash_text(HistoryHash hash) {
    std::string text(16, '0');
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit, hash >>= 4U)
        *digit = "0123456789abcdef"[hash & 15U];
    return text;
}

}  // namespace waymark::detail
