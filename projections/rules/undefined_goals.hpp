#pragma once

#include <set>
#include <string_view>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail {

/// Takes out of the resets any skipped goal that no definition stands in for.
inline void drop_undefined_goals(RuleSet& rules) {
    std::set<std::string_view> defined;
    for (const GoalRule& goal : rules.goals) defined.insert(goal.self.id);
    for (ResetRule& reset : rules.resets) {
        std::erase_if(reset.goals, [&](const Ref& goal) { return !defined.contains(goal.id); });
    }
}

}  // namespace waymark::detail
