#include "store/debugger/checklist.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"
#include "projections/state/reports.hpp"

namespace waymark::detail {
namespace {

void visit_line(const Requirement& one, int depth, const Spell& spell,
                const std::function<void(const ChecklistLine&)>& visit) {
    std::string text = requirement_text(one, spell, false);
    if (one.measure == Measure::action && !one.limits.empty())
        text += "; it was " + spell({one, std::nullopt, one.current, "", ""});
    visit({one, depth, std::move(text)});
    if (!has_lines_for_parts(one.measure)) return;
    for (const Requirement& part : one.parts) visit_line(part, depth + 1, spell, visit);
}

}  // namespace

Checklist checklist(const State& state, std::span<const Condition> conditions) {
    Checklist list;
    list.reserve(conditions.size());
    for (const Condition& condition : conditions) list.push_back(progress(state, condition));
    return list;
}

Requirement progress(const State& state, const Trigger& trigger, const RecordedAction& action) {
    Requirement on = progress(state, trigger);
    on.current = action.size;
    for (Limit& limit : on.limits) limit.met = compares(action.size, limit.comparison, limit.amount);
    on.met = std::ranges::all_of(on.limits, &Limit::met);
    return on;
}

bool is_all_met(const Checklist& checklist) { return std::ranges::all_of(checklist, &Requirement::met); }

void visit_lines(std::span<const Requirement> checklist, const Spell& spell,
                 const std::function<void(const ChecklistLine&)>& visit) {
    for (const Requirement& requirement : checklist) visit_line(requirement, 0, spell, visit);
}

Report checklist_report(std::span<const Requirement> checklist) {
    Report report{.json = Node::array()};
    visit_lines(checklist, &Figure::to_string, [&](const ChecklistLine& line) {
        report.say(std::string(4 * static_cast<std::size_t>(line.depth), ' ') +
                   (line.requirement.met ? "[x] " : "[ ] ") + line.text);
    });
    for (const Requirement& requirement : checklist) report.json.push(report_of(requirement));
    return report;
}

}  // namespace waymark::detail
