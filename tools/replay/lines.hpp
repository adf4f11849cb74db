#pragma once

#include <string>
#include <variant>
#include <vector>

#include "projections/rules/rule_set.hpp"

namespace waymark::replay {

/// A line of a checklist whose amounts follow the moment: "gold balance _ of _".
struct Line {
    const detail::Condition* condition;
    int depth = 0;
    std::string text{};
    /// What goes into each gap: a fixed amount, or a quantity's level. Time is in seconds.
    std::vector<std::variant<Amount, const detail::Condition*>> amounts{};
    /// The simple condition whose subject the line leads to, if there is one.
    const detail::Condition* leaf = nullptr;
};

/// A line for each condition, and below it for each of its parts. They refer to `conditions`.
[[nodiscard]] std::vector<Line> lines_of(const detail::Conditions& conditions);

}  // namespace waymark::replay
