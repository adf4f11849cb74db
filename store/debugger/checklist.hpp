#pragma once

#include <span>
#include <string>
#include <vector>

#include "projections/goals/recorded_action.hpp"
#include "projections/goals/requirements.hpp"
#include "store/debugger/report.hpp"

namespace waymark::detail {

/// How each of some conditions stood at one moment.
using Checklist = std::vector<Requirement>;

[[nodiscard]] Checklist checklist(const State& state, std::span<const Condition> conditions);
/// How an action meets a goal's `on`. `state` is the one just before it.
[[nodiscard]] Requirement progress(const State& state, const Trigger& trigger, const RecordedAction& action);
[[nodiscard]] bool is_all_met(const Checklist& checklist);

[[nodiscard]] inline bool has_lines_for_parts(Measure measure) {
    return measure == Measure::any || measure == Measure::all || measure == Measure::of;
}

struct ChecklistLine {
    const Requirement& requirement;
    int depth;
    std::string text;
};

/// A line for each requirement, and below it for its parts if they have their own. `visit` gets each line right
/// after `spell` has had its figures.
void visit_lines(std::span<const Requirement> checklist, const Spell& spell,
                 const std::function<void(const ChecklistLine&)>& visit);

/// Those lines with their ticks. The JSON is an array.
[[nodiscard]] Report checklist_report(std::span<const Requirement> checklist);

}  // namespace waymark::detail
