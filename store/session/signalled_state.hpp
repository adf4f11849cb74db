#pragma once

#include <vector>

#include "projections/goals/conditions.hpp"

namespace waymark::detail {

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

    explicit SignalledState(const State& state)
        : currencies(state.currencies),
          generators(state.generators),
          flags(state.flags),
          knowledge(state.knowledge),
          goals(state.goals),
          chapters(state.goals.size()) {
        if (!state.rules) return;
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
    }
};

}  // namespace waymark::detail
