#include "migrate/report.hpp"

#include <algorithm>
#include <set>

#include "migrate/reports.hpp"
#include "projections/goals/requirements.hpp"
#include "projections/state/state_json.hpp"

namespace waymark {
namespace detail {
namespace {

template <class T>
T earlier(const std::vector<T>& things, Ordinal ordinal) {
    return ordinal < things.size() ? things[ordinal] : T{};
}

std::vector<std::string> completed_chapters(const State& state, const Names& names) {
    std::vector<std::string> ids;
    for (const Chapter& chapter : chapters_of(state)) {
        if (chapter.completed) ids.push_back(names[Kind::goal][state.names[Kind::goal].find(chapter.id)]);
    }
    return ids;
}

void list_misses(const State& state, const Conditions& conditions, const Judgement* judgement,
                 std::vector<MissedRequirement>& misses) {
    for (const Condition& condition : conditions) {
        if (condition.measure == Measure::all) {
            list_misses(state, condition.parts, judgement, misses);
        } else if (const Requirement now = progress(state, condition); !now.met) {
            std::optional<Amount> peak;
            const bool has_peak = has_trait(condition.measure, MeasureInfo::per_thing) && condition.bounds.empty() &&
                                  condition.since.id.empty() && !condition.is_family();
            if (judgement != nullptr && has_peak) {
                peak =
                    earlier(judgement->peaks[static_cast<std::size_t>(condition.measure)], condition.subject.ordinal);
            }
            misses.push_back({now, now.needed - now.current, std::max(now.current, peak.value_or(now.current))});
        }
    }
}

void list_goals(const State& before, const State& after, const Judgement* judgement, MigrationReport& report) {
    std::set<Ordinal> chapters;
    for (const Ref& chapter : *after.rules->chapters) chapters.insert(chapter.ordinal);
    for (const GoalRule& goal : after.rules->goals) {
        const Ordinal ordinal = goal.self.ordinal;
        if (after.goals[ordinal] == earlier(before.goals, ordinal) || after.sharing.unpaid.contains(ordinal)) continue;
        if (after.goals[ordinal] == 0) {
            report.goals_lost.push_back({goal.self.id, goal.shown_name(), chapters.contains(ordinal)});
            list_misses(after, goal.conditions, judgement, report.goals_lost.back().misses);
            if (goal.on) report.goals_lost.back().misses.push_back({progress(after, *goal.on), 1, 0});
            continue;
        }
        const bool in_the_past = judgement != nullptr && judgement->goals[ordinal].completed;
        report.goals_gained.push_back({goal.self.id, goal.shown_name(), chapters.contains(ordinal),
                                       in_the_past ? judgement->goals[ordinal].seq : after.seq,
                                       in_the_past ? judgement->goals[ordinal].time : after.time});
    }
}

void list_unlocks(const State& before, const State& after, MigrationReport& report) {
    for (const GeneratorRule& rule : after.rules->generators) {
        const Ordinal ordinal = rule.self.ordinal;
        // A new generator that starts unlocked is new content, not an unlock.
        const Generator was = ordinal < before.generators.size()
                                  ? before.generators[ordinal]
                                  : Generator{.unlocked = rule.starts_unlocked, .available = rule.starts_available};
        const Generator& is = after.generators[ordinal];
        if ((is.unlocked && !was.unlocked) || (is.available && !was.available)) {
            report.unlocked.push_back({Kind::generator, rule.self.id});
        }
    }
    const auto list_marks = [&](Kind kind, const Marks& was, const Marks& is) {
        for (Ordinal ordinal = 0; ordinal < is.size(); ++ordinal) {
            if (is[ordinal] > earlier(was, ordinal)) report.unlocked.push_back({kind, after.names[kind][ordinal]});
        }
    };
    list_marks(Kind::flag, before.flags, after.flags);
    list_marks(Kind::knowledge, before.knowledge, after.knowledge);
}

std::string explain(const MissedRequirement& miss) {
    const Requirement& requirement = miss.requirement;
    const Measure measure = requirement.measure;
    const bool counts = has_trait(measure, MeasureInfo::per_thing) && !is_yes_or_no(measure) &&
                        (!has_trait(measure, MeasureInfo::one_by_default) || requirement.needed > 1);
    if (!counts || requirement.comparison != Compare::at_least || miss.missing <= 0) return requirement.to_string();
    const std::string best =
        miss.best < requirement.needed ? (requirement.needed - miss.best).to_string() + " short" : "enough then";
    return requirement.to_string() + " (" + miss.missing.to_string() + " missing" +
           (miss.best > requirement.current ? "; best ever " + miss.best.to_string() + ", " + best : "") + ")";
}

std::string title(const auto& goal) {
    return (goal.chapter ? "chapter " : "goal ") + goal.id + (goal.name == goal.id ? "" : " (" + goal.name + ")");
}

}  // namespace

void report_differences(const State& before, const State& after, const Judgement* judgement, MigrationReport& report) {
    report.chapters_before = completed_chapters(before, after.names);
    report.chapters_after = completed_chapters(after, after.names);
    list_goals(before, after, judgement, report);
    list_unlocks(before, after, report);
}

}  // namespace detail

std::string MigrationReport::to_json() const { return detail::to_json(detail::report_of(*this)); }

std::vector<std::string> MigrationReport::describe() const {
    std::vector<std::string> lines;
    lines.reserve(goals_gained.size() + goals_lost.size() + unlocked.size() + migrators_run.size() + 1);
    for (const GainedGoal& goal : goals_gained) {
        lines.push_back("gained " + detail::title(goal) + ": earned at event " + std::to_string(goal.seq) + ", " +
                        Amount(goal.time).scaled(-3).to_string() + " s into the game");
    }
    for (const LostGoal& goal : goals_lost) {
        std::string misses;
        for (const MissedRequirement& miss : goal.misses)
            misses += (misses.empty() ? ": needs " : " and ") + detail::explain(miss);
        lines.push_back("lost " + detail::title(goal) + misses);
    }
    for (const Unlock& unlock : unlocked)
        lines.push_back("unlocked " + std::string(name_of(unlock.kind)) + " " + unlock.id);
    for (const std::string& name : migrators_run) lines.push_back("ran the migrator " + name);
    lines.push_back("chapters completed: " + std::to_string(chapters_before.size()) + " before, " +
                    std::to_string(chapters_after.size()) + " after");
    return lines;
}

}  // namespace waymark
