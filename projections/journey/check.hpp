#pragma once

#include <optional>
#include <string>
#include <vector>
#include <waymark/journey.hpp>

#include "projections/rules/rule_set.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail::journey {

/// The game can be won before the last of `actions`, which is `fatal`, and not after it.
struct SoftlockExample {
    std::vector<Action> actions;
    Action fatal;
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
    std::vector<std::string> unobtainable;
    /// Each is "kind:id" of things of which each needs the next, and the last the first.
    std::vector<std::vector<std::string>> cycles;
    std::vector<SoftlockExample> softlocks;
    std::vector<Assumption> assumptions;
    std::vector<Warning> warnings;
    /// The questions that the budget left open: "winnable", "softlocks", "goal:id" or "item:id".
    std::vector<std::string> unknown;

    [[nodiscard]] bool has_flaws() const {
        return winnable == false || !unobtainable.empty() || !cycles.empty() || !softlocks.empty();
    }
};

/// Runs every analysis, each on a share of the budget.
[[nodiscard]] Findings check(const RuleSet& rules, const SearchBudget& limits = {});

/// What `waymark check --json` prints. `warnings` are those of loading the rules.
[[nodiscard]] Node findings_to_node(const Findings& findings, std::vector<Warning> warnings);

}  // namespace waymark::detail::journey
