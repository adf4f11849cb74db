#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>
#include <waymark/progress.hpp>

#include "events/amount_parts.hpp"
#include "projections/rules/measures.hpp"

namespace waymark::detail {

/// What has happened to one number since a reset was last done. For time, it is when that was.
struct Count {
    /// `no_ordinal` only for `resets`, which are counted from the start too.
    Ordinal since = no_ordinal;
    /// Nothing if nothing has happened.
    std::optional<Amount> value{};
    bool operator==(const Count&) const = default;

    /// The value of one that was first asked for after a gap. Adding to it leaves it so.
    static constexpr Amount unknown = AmountParts::invalid();
};

/// The counts that the rules ask for, and no others. The subject of time is 0.
class Counts {
public:
    /// Snapshots store positions in this.
    static constexpr std::array measures{Measure::earned, Measure::spent,  Measure::purchased,
                                         Measure::stat,   Measure::resets, Measure::time};

    [[nodiscard]] static constexpr std::size_t index_of(Measure measure) {
        return static_cast<std::size_t>(std::ranges::find(measures, measure) - measures.begin());
    }

    /// In the order of their resets.
    [[nodiscard]] std::span<Count> of(Measure measure, Ordinal subject) {
        auto& lists = lists_[index_of(measure)];
        return subject < lists.size() ? std::span(lists[subject]) : std::span<Count>();
    }
    [[nodiscard]] std::span<const Count> of(Measure measure, Ordinal subject) const {
        return const_cast<Counts&>(*this).of(measure, subject);
    }
    /// Whether any currency has its income or spending counted.
    [[nodiscard]] bool has_currencies() const { return has_currencies_; }

    [[nodiscard]] std::optional<Amount> value(Measure measure, Ordinal subject, Ordinal since) const {
        const auto counts = of(measure, subject);
        const auto found = std::ranges::find(counts, since, &Count::since);
        return found == counts.end() ? std::nullopt : found->value;
    }

    /// Starts counting, unless that is done already.
    Count& add(Measure measure, Ordinal subject, Ordinal since) {
        has_currencies_ = has_currencies_ || is_of_currency(measure);
        auto& lists = lists_[index_of(measure)];
        if (subject >= lists.size()) lists.resize(std::size_t{subject} + 1);
        std::vector<Count>& list = lists[subject];
        const auto place = std::ranges::lower_bound(list, since, {}, &Count::since);
        return place != list.end() && place->since == since ? *place : *list.insert(place, {since});
    }
    void drop_from(Measure measure, Ordinal subject) {
        auto& lists = lists_[index_of(measure)];
        lists.resize(std::min<std::size_t>(lists.size(), subject));
    }

    /// Calls `visit(measure, subject, count)` with each.
    template <class Visitor>
    void each(const Visitor& visit) {
        for (std::size_t index = 0; index < measures.size(); ++index) {
            for (Ordinal subject = 0; subject < lists_[index].size(); ++subject) {
                for (Count& count : lists_[index][subject]) visit(measures[index], subject, count);
            }
        }
    }
    template <class Visitor>
    void each(const Visitor& visit) const {
        const_cast<Counts&>(*this).each(
            [&](Measure measure, Ordinal subject, const Count& count) { visit(measure, subject, count); });
    }

    /// The event that sets one.
    [[nodiscard]] static Event setting(Measure measure, Ordinal subject, const Count& count) {
        const bool is_unknown = count.value == Count::unknown;
        return {.type = *info_of(measure).count_set,
                .subject = measure == Measure::time ? no_ordinal : subject,
                .object = count.since,
                .amount = is_unknown ? 1 : count.value.value_or(0),
                .total = count.value && !is_unknown ? 1 : 0};
    }
    [[nodiscard]] static std::optional<Amount> value_set_by(const Event& event) {
        if (!event.total.is_zero()) return event.amount;
        return event.amount.is_zero() ? std::nullopt : std::optional(Count::unknown);
    }
    [[nodiscard]] static bool is_setting(EventType type) { return has_trait(type, EventInfo::sets_count); }
    [[nodiscard]] static Measure measure_set_by(EventType type) {
        return std::ranges::find(measure_table, type, &MeasureInfo::count_set)->measure;
    }

private:
    std::array<std::vector<std::vector<Count>>, measures.size()> lists_{};
    bool has_currencies_ = false;
};

}  // namespace waymark::detail
