#pragma once

#include <vector>

#include "projections/goals/conditions.hpp"

namespace waymark::detail {

/// How the player has an item.
struct Holding {
    std::int64_t carried = 0;
    bool installed = false;
    bool operator==(const Holding&) const = default;
};

[[nodiscard]] inline Holding holding_of(const Progress& state, Ordinal item) {
    return {state.carried[item], state.installed[item] != 0};
}

/// The part of a state that signals tell of, by ordinal.
struct SignalledState {
    std::vector<Currency> currencies;
    std::vector<Generator> generators;
    std::vector<std::optional<Amount>> stats;
    Marks flags;
    Marks knowledge;
    Marks goals;
    /// The goals that are completed and are chapters.
    Marks chapters;
    std::vector<Holding> items;
    /// Where the player is, as a mark and as an ordinal.
    Marks places;
    Ordinal place;

    explicit SignalledState(const State& state)
        : generators(state.generators),
          flags(state.flags),
          knowledge(state.knowledge),
          goals(state.goals),
          chapters(state.goals.size()),
          places(state.visited.size()),
          place(state.place) {
        if (!state.rules) return;
        for (Ordinal currency = 0; currency < state.currencies.size(); ++currency)
            currencies.push_back(state.currency(currency));
        if (place != no_ordinal) places[place] = 1;
        for (Ordinal item = 0; item < state.carried.size(); ++item) items.push_back(holding_of(state, item));
        for (Ordinal stat = 0; stat < state.stats.size(); ++stat) stats.push_back(level(state, Measure::stat, stat));
        for (const Ref& chapter : *state.rules->chapters) chapters[chapter.ordinal] = goals[chapter.ordinal];
    }

    void extend_stats_to(const State& later) {
        while (stats.size() < later.stats.size())
            stats.push_back(later.stat_infos[stats.size()].starts_at_zero ? std::optional<Amount>(0) : std::nullopt);
    }

    /// Adds what is new in `later` at its starting value, so that merely being new is no change.
    void extend_to(const State& later) {
        for (Ordinal ordinal = static_cast<Ordinal>(currencies.size()); ordinal < later.currencies.size(); ++ordinal) {
            const CurrencyRule* rule = later.rules->currency(ordinal);
            currencies.push_back({.balance = rule != nullptr ? rule->start : Amount{}});
        }
        for (Ordinal ordinal = static_cast<Ordinal>(generators.size()); ordinal < later.generators.size(); ++ordinal) {
            const GeneratorRule* rule = later.rules->generator(ordinal);
            generators.push_back(rule != nullptr ? Generator{0, 0, rule->starts_unlocked, rule->starts_available}
                                                 : Generator{});
        }
        extend_stats_to(later);
        flags.resize(later.flags.size());
        knowledge.resize(later.knowledge.size());
        goals.resize(later.goals.size());
        chapters.resize(later.goals.size());
        items.resize(later.carried.size());
        places.resize(later.visited.size());
    }
};

}  // namespace waymark::detail
