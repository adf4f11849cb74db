#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "events/amount_parts.hpp"
#include "events/batch.hpp"
#include "events/codec/bytes.hpp"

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
        return AmountParts::checked(load<std::int64_t>(bytes_.data() + at), load<std::int64_t>(bytes_.data() + at + 8));
    }

    std::string_view bytes_;
};

/// The first event of a run that has gone on past the end of a second has this in `name`, and then a byte that says
/// past how many. No id starts so, since it is not UTF-8.
inline constexpr char long_run_sign = '\xFF';

/// That number, or 0.
[[nodiscard]] inline int seconds_passed_by(const Event& first, const TextTable& texts) {
    if (first.name == 0 || !is_merged(first.type)) return 0;
    const std::string_view name = texts[first.name];
    return name.size() == 2 && name[0] == long_run_sign ? static_cast<std::uint8_t>(name[1]) : 0;
}

}  // namespace waymark::detail
