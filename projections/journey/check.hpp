#pragma once

#include <optional>
#include <string>
#include <vector>
#include <waymark/journey.hpp>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail::journey {

/// The game can be won before the last of `actions`, which is `fatal`, and not after it.
struct SoftlockExample {
    std::vector<Action> actions;
    Action fatal;
    /// "kind:id" of the needed things that are then out of reach, and for each the rest of a sentence about it.
    std::vector<std::string> lost;
    std::vector<std::string> why;
    /// Its route or recipe is marked `fatal`.
    bool intended = false;
};

struct GiftPart {
    /// "item:boots"
    std::string subject;
    /// Enough of it, which may be more than is needed.
    Amount amount;
};

struct Assumption {
    /// "currency:gold", "time", or "on:" and a goal
    std::vector<std::string> subjects;
    /// "have 50 gold"
    std::string text;
};

/// All that is listed is proved. Lists are in file order.
struct Findings {
    /// Nothing if the budget ran out, or the rules have no `win`.
    std::optional<bool> winnable;
    std::vector<std::string> chapters;
    /// The goals of those chapters that are derived.
    std::vector<GoalRule> derived;
    std::vector<std::string> unobtainable;
    /// "place:attic", "goal:side_quest"
    std::vector<std::string> unreachable;
    /// If the game cannot be won: the smallest gifts that would each let it be, the likeliest cause first.
    std::vector<std::vector<GiftPart>> missing;
    /// Those that keep a gift out of reach come first. Each is "kind:id" of things of which each needs the next, and
    /// the last the first.
    std::vector<std::vector<std::string>> cycles;
    std::vector<SoftlockExample> softlocks;
    std::vector<Assumption> assumptions;
    std::vector<Warning> warnings;
    /// The questions that the budget left open: "winnable", "softlocks", "goal:id", "item:id" or "place:id".
    std::vector<std::string> unknown;

    /// With `strict`, so is anything unreachable, assumed or left open.
    [[nodiscard]] bool has_flaws(bool strict = false) const;
    [[nodiscard]] std::vector<std::vector<std::string>> missing_subjects() const;
    /// Each once.
    [[nodiscard]] std::vector<std::string> assumed_subjects() const;
};

/// Runs every analysis, each on a share of the budget.
[[nodiscard]] Findings check(RuleSet rules, const SearchBudget& limits = {});

/// The same, with the warnings of loading the rules.
[[nodiscard]] Result<Findings> check_loaded(const LoadedRules& loaded, const SearchBudget& limits);

}  // namespace waymark::detail::journey
