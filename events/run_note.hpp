#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "events/amount_parts.hpp"
#include "events/codec/bytes.hpp"
#include "events/event.hpp"

namespace waymark::detail {

/// The `data` of a merged run's event: what its totals do not tell. An `accrued` event has one only if the rules
/// count its currency's income since a reset, or it has a rate. Its size is fixed, so a run rewrites it without
/// allocating.
class RunNote {
public:
    /// A count since a reset, before the run and after it.
    struct Change {
        Ordinal since = no_ordinal;
        std::optional<Amount> before{};
        std::optional<Amount> after{};
    };

    explicit RunNote(std::string_view bytes) : bytes_(bytes) {}

    [[nodiscard]] static constexpr std::size_t size_for(std::size_t changes, bool has_rate = false) {
        return 24 + 36 * changes + (has_rate ? 8 : 0);
    }
    static void write(char* note, std::uint64_t calls, const Amount& own) {
        store(note, calls);
        put(note + 8, own);
    }
    static void write(char* note, std::size_t index, const Change& change) {
        store(note + size_for(index), change.since);
        put(note + size_for(index) + 4, change.before);
        put(note + size_for(index) + 20, change.after);
    }
    static void write_rate_time(char* note, std::size_t changes, GameTime time) {
        store(note + size_for(changes), time);
    }

    /// Nothing else may be asked of a note that is not.
    [[nodiscard]] bool is_whole() const {
        return bytes_.size() >= size_for(0) && (bytes_.size() == size_for(changes()) || rate_time());
    }
    [[nodiscard]] std::uint64_t calls() const { return load<std::uint64_t>(bytes_.data()); }  // NOLINT
    /// The calls' amounts, added up or combined on their own.
    [[nodiscard]] Amount own() const { return get(8).value_or(0); }
    [[nodiscard]] std::size_t changes() const { return (bytes_.size() - size_for(0)) / 36; }
    [[nodiscard]] Change change(std::size_t index) const {
        const std::size_t at = size_for(index);
        return {load<Ordinal>(bytes_.data() + at), get(at + 4), get(at + 20)};
    }
    /// If its subject has a rate: up to when the run includes what that has brought.
    [[nodiscard]] std::optional<GameTime> rate_time() const {
        if (bytes_.size() < size_for(0) || bytes_.size() != size_for(changes(), true)) return std::nullopt;
        return load<GameTime>(bytes_.data() + size_for(changes()));
    }

private:
    /// The coefficient and the exponent. Zero is 0 and 0, and no value is 0 and 1.
    static void put(char* bytes, const std::optional<Amount>& amount) {
        const bool exists = amount && amount->valid();
        store<std::int64_t>(bytes, exists ? AmountParts::coefficient(*amount) : 0);
        store<std::int64_t>(bytes + 8, !exists ? 1 : amount->is_zero() ? 0 : AmountParts::exponent(*amount));
    }
    [[nodiscard]] std::optional<Amount> get(std::size_t at) const {
        const auto coefficient = load<std::int64_t>(bytes_.data() + at);
        const auto exponent = load<std::int64_t>(bytes_.data() + at + 8);
        if (coefficient == 0 && exponent == 0) return Amount();
        const auto bits = static_cast<std::uint64_t>(coefficient);
        const std::uint64_t magnitude = coefficient < 0 ? 0 - bits : bits;
        constexpr std::int64_t lead = AmountParts::digits - 1;
        const bool sound = magnitude >= AmountParts::lowest && magnitude < AmountParts::ceiling &&
                           exponent >= -AmountParts::max_magnitude - lead &&
                           exponent <= AmountParts::max_magnitude - lead;
        return sound ? std::optional(AmountParts::unchecked(coefficient, exponent)) : std::nullopt;
    }

    std::string_view bytes_;
};

}  // namespace waymark::detail
