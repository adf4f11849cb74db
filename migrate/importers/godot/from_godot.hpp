#pragma once

#include <filesystem>
#include <set>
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
/// `passed_over` gets the classes of the scripted resources that went unused, even after an error.
[[nodiscard]] Result<RuleSet> rules_from_project(const std::filesystem::path& project, const Thresholds& thresholds,
                                                 std::vector<Warning>& warnings,
                                                 std::set<std::string>* passed_over = nullptr);

}  // namespace waymark::detail::godot
