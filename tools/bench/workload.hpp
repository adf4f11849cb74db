#pragma once

#include <cstdint>
#include <random>
#include <vector>
#include <waymark/save.hpp>

#include "events/amount_parts.hpp"
#include "projections/state/apply.hpp"
#include "tools/bench/harness.hpp"

/// An idle game: five currencies, amounts with 18 random digits that grow over time, and 5% purchases.
namespace waymark::bench {

inline constexpr std::uint64_t long_history = 10'000'000;
inline constexpr std::uint64_t events_per_sync = 1000;

/// Goals on balances and totals, spread so that they complete throughout play. `harder` is the next version.
[[nodiscard]] Rules idle_rules(int goals = 100, bool harder = false);

struct Step {
    GameTime time;
    Amount amount;
    std::uint8_t currency;
    bool purchase;
};

/// The same endless steps every time.
class Player {
public:
    Step next();

private:
    std::mt19937_64 random_{1};
    std::int64_t count_ = 0;
};

[[nodiscard]] const std::string& currency_id(int currency);
void take(Save& save, const Step& step);

/// Takes steps until the save has `events`, flushing after every `per_flush` of them.
template <class NextStep>
void play(Save& save, std::uint64_t events, std::uint64_t per_flush, NextStep next_step) {
    for (Seq flushed = 0; save.state().seq() < events;) {
        take(save, next_step());
        if (save.state().seq() - flushed < per_flush) continue;
        require(save.flush());
        flushed = save.state().seq();
    }
}

/// An event as the other stores hold it, as tightly as a fixed layout allows.
struct Row {
    std::int64_t coefficient;
    GameTime time;
    std::int16_t exponent;
    std::uint16_t subject;
    std::int16_t object;
    detail::EventType type;
    detail::Boundary ends;
};
static_assert(sizeof(Row) == 24);

/// `long_history` events, made beforehand so that making them is in no figure.
struct Recording {
    std::vector<Step> steps;
    /// A new game, the events that follow, and the digest that they lead to.
    detail::State start;
    std::vector<Row> rows;
    std::string digest;
};
[[nodiscard]] const Recording& recording();

/// Waymark's own fold, for the other stores.
class RowFolder {
public:
    RowFolder() : state_(recording().start) {}

    [[gnu::always_inline]] void operator()(const Row& row) {
        const Amount amount =
            row.coefficient == 0 ? Amount{} : detail::AmountParts::unchecked(row.coefficient, row.exponent);
        const detail::Event event{.type = row.type,
                                  .ends = row.ends,
                                  .subject = row.subject,
                                  .object = static_cast<detail::Ordinal>(row.object),
                                  .time = row.time,
                                  .amount = amount};
        if (!detail::apply(state_, event, no_texts_)) sensible_ = false;
    }
    /// Throws unless the state is that of the recording.
    void check() const;
    [[nodiscard]] const detail::State& state() const { return state_; }

private:
    detail::State state_;
    detail::TextTable no_texts_;
    bool sensible_ = true;
};

}  // namespace waymark::bench
