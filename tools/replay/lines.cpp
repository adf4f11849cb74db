#include "tools/replay/lines.hpp"

#include <algorithm>

#include "projections/goals/requirements.hpp"
#include "projections/rules/refs.hpp"
#include "tools/replay/checks.hpp"
#include "tools/replay/packing.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

/// Whether it is simply true or false.
bool is_yes_or_no(const Condition& condition) {
    const Measure measure = condition.measure;
    const bool can_be = (measure > Measure::value && measure < Measure::any) || measure == Measure::lying;
    return can_be && condition.bounds.empty() && condition.threshold == 1;
}

void add_level(const Condition& quantity, Line& line) {
    line.text.append(1, Phrase::gap).append(quantity.measure == Measure::time ? "s" : "");
    line.amounts.emplace_back(&quantity);
}

void add_limit(const Amount& amount, Line& line) {
    const bool is_time = line.condition->measure == Measure::time;
    line.text.append(1, Phrase::gap).append(is_time ? "s" : "");
    line.amounts.emplace_back(is_time ? amount.scaled(-3) : amount);
}

void add_bounds(const Condition& condition, Line& line) {
    if (condition.bounds.empty()) {
        line.text += " of ";
        add_limit(condition.threshold, line);
    }
    for (const Bound& bound : condition.bounds) {
        std::string comparison(name_of(bound.comparison));
        std::ranges::replace(comparison, '_', ' ');
        line.text.append(&bound == condition.bounds.data() ? ", to be " : " and ").append(comparison).append(" ");
        if (bound.quantity.empty()) {
            add_limit(bound.amount, line);
            continue;
        }
        if (bound.amount != 1) line.text.append(bound.amount.to_string()).append(" x ");
        line.text.append(quantity_text(bound.quantity.front())).append(" ");
        add_level(bound.quantity.front(), line);
    }
}

void add_lines(const Conditions& conditions, int depth, std::vector<Line>& lines) {
    for (const Condition& condition : conditions) {
        Line& line = lines.emplace_back(Line{&condition, depth});
        const bool denies_one = condition.measure == Measure::negation && condition.parts.size() == 1 &&
                                is_yes_or_no(condition.parts.front());
        const Condition& simple = denies_one ? condition.parts.front() : condition;
        if (has_subject(simple.measure) && !simple.is_family()) line.leaf = &simple;
        if (is_yes_or_no(simple)) {
            line.text = (denies_one ? "not " : "") + quantity_text(simple);
            continue;
        }
        if (condition.measure == Measure::negation) {
            line.text = "not";
        } else if (condition.is_logical()) {
            line.text = list_heading(name_of(condition.measure), condition.named);
        } else {
            line.text = (condition.measure == Measure::of ? "of these" : quantity_text(condition)) + " ";
            add_level(condition, line);
            add_bounds(condition, line);
        }
        if (condition.measure != Measure::sum) add_lines(condition.parts, depth + 1, lines);
    }
}

}  // namespace

std::vector<Line> lines_of(const Conditions& conditions) {
    std::vector<Line> lines;
    add_lines(conditions, 0, lines);
    return lines;
}

}  // namespace waymark::replay
