#include "projections/goals/conditions.hpp"

#include <algorithm>
#include <array>

namespace waymark {

std::string_view name_of(Measure measure) {
    static constexpr std::array<std::string_view, 14> names{"balance", "earned",  "spent", "owned", "value",
                                                            "flag",    "knows",   "goal",  "has",   "installed",
                                                            "at",      "visited", "any",   "all"};
    return names.at(static_cast<std::size_t>(measure));
}

std::string Requirement::to_string() const {
    const std::string tally = " " + current.to_string() + " of " + needed.to_string();
    const std::string what(name_of(measure));
    switch (measure) {
        case Measure::balance:
        case Measure::earned:
        case Measure::spent:
        case Measure::owned: return id + " " + what + tally;
        case Measure::value:
            // A missing value counts as 0 in `current`, and yet meets no threshold.
            return id + " " + what + (!met && current >= needed ? " unset, of " + needed.to_string() : tally);
        case Measure::has: return what + " " + id + (needed == 1 ? "" : tally);
        case Measure::any:
        case Measure::all: {
            std::string list;
            for (const Requirement& part : parts) list += (list.empty() ? "" : "; ") + part.to_string();
            return what + " of (" + list + ")";
        }
        default: return what + " " + id;
    }
}

namespace detail {
namespace {

double mean_fraction(const std::vector<Requirement>& parts) {
    double sum = 0;
    for (const Requirement& part : parts) sum += part.fraction;
    return parts.empty() ? 1 : sum / static_cast<double>(parts.size());
}

}  // namespace

std::optional<Amount> level(const Progress& state, Measure measure, Ordinal ordinal) {
    switch (measure) {
        case Measure::balance: return state.currencies[ordinal].balance;
        case Measure::earned: return state.currencies[ordinal].earned;
        case Measure::spent: return state.currencies[ordinal].spent;
        case Measure::owned: return state.generators[ordinal].owned;
        case Measure::value: return state.values[ordinal].number;
        case Measure::flag: return state.flags[ordinal];
        case Measure::knows: return state.knowledge[ordinal];
        case Measure::goal: return state.goals[ordinal];
        case Measure::has: return state.carried[ordinal] + state.installed[ordinal];
        case Measure::installed: return state.installed[ordinal];
        case Measure::at: return state.place == ordinal ? 1 : 0;
        case Measure::visited: return state.visited[ordinal];
        default: return std::nullopt;
    }
}

bool holds(const Progress& state, const Condition& condition) {
    if (condition.measure == Measure::all) return holds(state, condition.parts);
    if (condition.measure == Measure::any) {
        return std::ranges::any_of(condition.parts, [&](const Condition& part) { return holds(state, part); });
    }
    const auto now = level(state, condition.measure, condition.subject.ordinal);
    return now && *now >= condition.threshold;
}

bool holds(const Progress& state, const Conditions& conditions) {
    return std::ranges::all_of(conditions, [&](const Condition& condition) { return holds(state, condition); });
}

Requirement progress(const Progress& state, const Condition& condition) {
    Requirement result{condition.measure, condition.subject.id, condition.threshold};
    result.met = holds(state, condition);
    for (const Condition& part : condition.parts) result.parts.push_back(progress(state, part));
    result.current = std::ranges::count(result.parts, true, &Requirement::met);

    if (condition.measure == Measure::all) {
        result.needed = result.parts.size();
        result.fraction = mean_fraction(result.parts);
    } else if (condition.measure == Measure::any) {
        for (const Requirement& part : result.parts) result.fraction = std::max(result.fraction, part.fraction);
    } else {
        result.current = level(state, condition.measure, condition.subject.ordinal).value_or(0);
        if (result.needed > 0) result.fraction = (result.current / result.needed).to_double();
    }
    // A bar is full only when its requirement is met, however close the doubles are.
    result.fraction = result.met ? 1 : std::max(0.0, std::min(0.999999, result.fraction));
    return result;
}

GoalProgress progress(const Progress& state, const GoalRule& goal) {
    GoalProgress result{goal.self.id, goal.shown_name(), state.goals[goal.self.ordinal] != 0};
    for (const Condition& condition : goal.conditions) result.requirements.push_back(progress(state, condition));
    result.fraction = result.completed ? 1 : mean_fraction(result.requirements);
    return result;
}

}  // namespace detail
}  // namespace waymark
