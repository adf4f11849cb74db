#pragma once

#include <vector>

#include "projections/fold/state.hpp"

namespace waymark::detail {

/// The part of a state that signals tell of, by slot.
struct Standing {
    std::vector<Currency> currencies;
    std::vector<Generator> generators;
    Marks flags;
    Marks knowledge;
    Marks goals;
    /// The goals that are completed and are chapters.
    Marks chapters;

    explicit Standing(const State& state)
        : currencies(state.currencies),
          generators(state.generators),
          flags(state.flags),
          knowledge(state.knowledge),
          goals(state.goals),
          chapters(state.goals.size()) {
        if (!state.rules) return;
        for (const Ref& chapter : *state.rules->chapters) chapters[chapter.slot] = goals[chapter.slot];
    }

    /// Adds what is new in `later` at its starting value, so that merely being new is no change.
    void extend_to(const State& later) {
        for (Slot slot = static_cast<Slot>(currencies.size()); slot < later.currencies.size(); ++slot) {
            const CurrencyRule* rule = later.rules->currency(slot);
            currencies.push_back({.balance = rule != nullptr ? rule->start : Amount{}});
        }
        for (Slot slot = static_cast<Slot>(generators.size()); slot < later.generators.size(); ++slot) {
            const GeneratorRule* rule = later.rules->generator(slot);
            generators.push_back(rule != nullptr ? Generator{0, 0, rule->starts_unlocked, rule->starts_available}
                                                 : Generator{});
        }
        flags.resize(later.flags.size());
        knowledge.resize(later.knowledge.size());
        goals.resize(later.goals.size());
        chapters.resize(later.goals.size());
    }
};

}  // namespace waymark::detail
