#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail::godot {

/// What a ProgressionConfig's thresholds count, which the project does not say.
struct Thresholds {
    /// Empty: they are left out, with a warning.
    std::string currency{};
    Measure measure = Measure::balance;
};

/// Rules from the goal resources of a Godot 4 project. A goal that cannot be read exactly is left out with a
/// warning; to find none at all is an error. No script is run, and nothing outside the project is read.
[[nodiscard]] Result<RuleSet> rules_from_project(const std::filesystem::path& project, const Thresholds& thresholds,
                                                 std::vector<Warning>& warnings);

}  // namespace waymark::detail::godot
