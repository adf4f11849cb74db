#include "projections/journey/story/chapters.hpp"

#include <algorithm>
#include <set>

#include "events/limits.hpp"
#include "projections/journey/story/derived_goal.hpp"
#include "projections/rules/chapters.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail::journey {

namespace {

Predicate completion_of(const Goal& goal) {
    const Predicate completed = Predicate::at_least(goal.var);
    return goal.predicate.is_monotone() ? Predicate::any({completed, goal.predicate}) : completed;
}

/// The goals that a plan completes, in order.
std::vector<std::size_t> completions(const Problem& problem, const Plan& plan) {
    const std::size_t count = problem.rules().goals.size();
    std::vector<std::size_t> order;
    Values values = problem.values;
    Values seen(values.size());
    for (std::size_t done = 0; done <= plan.size(); ++done) {
        if (done > 0) problem.game.make(values, plan[done - 1]);
        // Goals that complete together are completed again one by one, so that each follows those it rests on.
        Values replay = values;
        std::vector<std::size_t> fresh;
        for (std::size_t index = 0; index < count; ++index) {
            const Goal& goal = problem.game.goals[index];
            if (values[goal.var] == seen[goal.var]) continue;
            fresh.push_back(index);
            replay[goal.var] = 0;
            for (const Variable var : goal.unlocks) replay[var] = seen[var];
        }
        while (!fresh.empty()) {
            auto due = std::ranges::find_if(
                fresh, [&](std::size_t index) { return problem.game.goals[index].predicate.holds(replay); });
            if (due == fresh.end()) due = fresh.begin();
            problem.game.complete(replay, problem.game.goals[*due]);
            order.push_back(*due);
            fresh.erase(due);
        }
        seen = values;
    }
    return order;
}

/// Orders chapters by dependency, then file order. `played` has them in an order in which no one comes before one
/// that it depends on.
std::vector<std::size_t> in_order(const Problem& problem, const std::vector<std::size_t>& played, Budget& budget) {
    const std::vector<Goal>& goals = problem.game.goals;
    std::vector<std::set<std::size_t>> follows(goals.size());
    for (std::size_t late = 0; late < played.size(); ++late) {
        const std::size_t goal = played[late];
        for (std::size_t early = late; early-- > 0;) {
            // Only a dependency against file order changes anything.
            const std::size_t other = played[early];
            if (other < goal || follows[goal].contains(other)) continue;
            Budget part(budget, budget.left() / 64);
            Solver solver(problem.game, {Predicate::at_least(goals[goal].var), completion_of(goals[other])});
            if (!solver.decide(problem.values, part).no()) continue;
            follows[goal].insert(other);
            follows[goal].insert(follows[other].begin(), follows[other].end());
        }
    }
    std::set<std::size_t> left(played.begin(), played.end());
    std::vector<std::size_t> order;
    while (!left.empty()) {
        const auto is_ready = [&](std::size_t goal) {
            return std::ranges::none_of(follows[goal], [&](std::size_t other) { return left.contains(other); });
        };
        order.push_back(left.extract(std::ranges::find_if(left, is_ready)).value());
    }
    return order;
}

/// Positions in the goals.
struct WrittenChapters {
    std::vector<std::size_t> goals;
    std::vector<std::size_t> unsettled;
};

WrittenChapters find_written(const Problem& problem, const Verdict& winning, Budget& budget) {
    const BoundRules& rules = problem.rules();
    WrittenChapters chapters;
    for (const Ref& goal : evident_chapters(rules)) chapters.goals.push_back(problem.goal_index(goal));
    if (!problem.has_win() || winning.no()) return chapters;

    Marks avoidable(rules.goals.size());
    const auto note_avoided = [&](const Plan& plan) {
        const Values end = problem.after(plan);
        for (std::size_t index = 0; index < avoidable.size(); ++index) {
            if (end[problem.game.goals[index].var] == 0) avoidable[index] = 1;
        }
    };
    if (winning.plan) note_avoided(*winning.plan);
    const auto examine = [&](std::size_t index, std::uint64_t allowance) {
        if (avoidable[index] != 0) return;
        const Goal& goal = problem.game.goals[index];
        Budget part(budget, allowance);
        Solver solver(problem.game, {.avoid = completion_of(goal)});
        const Verdict without = solver.is_dead_end(problem.values) ? Verdict{false} : solver.plan(problem.values, part);
        if (without.plan) note_avoided(*without.plan);
        if (!without.yes()) (without.no() ? chapters.goals : chapters.unsettled).push_back(index);
    };
    // The easy goals are settled first, and the hard ones share what is left.
    for (std::size_t index = 0; index < rules.goals.size(); ++index) {
        if (!rules.goals[index].chapter && std::ranges::count(chapters.goals, index) == 0)
            examine(index, budget.left() / 16);
    }
    const std::vector<std::size_t> hard = std::exchange(chapters.unsettled, {});
    for (std::size_t at = 0; at < hard.size(); ++at) examine(hard[at], budget.left() / 8 * 7 / (hard.size() - at));
    std::erase_if(chapters.unsettled, [&](std::size_t index) { return avoidable[index] != 0; });

    std::vector<std::size_t> played = completions(problem, winning.plan.value_or(Plan{}));
    std::erase_if(played, [&](std::size_t index) { return std::ranges::count(chapters.goals, index) == 0; });
    for (const std::size_t index : chapters.goals) {
        if (std::ranges::count(played, index) == 0) played.push_back(index);
    }
    chapters.goals = in_order(problem, played, budget);
    return chapters;
}

/// Lists the `written` chapters, each after the derived ones that the plan completes before it.
void add_derived(const Problem& problem, Solver& solver, const Plan& winning, const std::vector<std::size_t>& written,
                 Budget& budget, Chapters& chapters) {
    const BoundRules& rules = problem.rules();
    const auto is_done = [&](const Values& values, std::size_t goal) {
        return values[problem.game.goals[goal].var] != 0;
    };
    // A chapter that the plan passes over stays where it is among the written ones.
    std::vector<std::size_t> completed_at(written.size());
    Marks completes(winning.size());
    completes.back() = 1;
    Values values = problem.values;
    for (std::size_t at = 0; at < winning.size(); ++at) {
        const Values before = values;
        problem.game.make(values, winning[at]);
        for (std::size_t index = 0; index < written.size(); ++index) {
            if (is_done(before, written[index]) || !is_done(values, written[index])) continue;
            completed_at[index] = at;
            completes[at] = 1;
        }
    }
    const std::vector<Landmark> landmarks = find_landmarks(problem, solver, winning, budget);
    std::size_t next = 0;
    const auto add_written_before = [&](std::size_t move) {
        for (; next < written.size() && completed_at[next] < move; ++next)
            chapters.order.push_back(rules.goals[written[next]].self);
    };
    for (const Milestone& milestone : choose_milestones(problem, winning, landmarks, completes)) {
        GoalRule goal = derived_goal(problem, winning, milestone);
        const auto has_id = [&](const auto& other) { return other.self.id == goal.self.id; };
        if (goal.self.id.size() > limits::id_bytes || std::ranges::any_of(rules.goals, has_id) ||
            std::ranges::any_of(chapters.derived, has_id))
            continue;
        add_written_before(milestone.move);
        chapters.order.push_back(goal.self);
        chapters.derived.push_back(std::move(goal));
    }
    add_written_before(winning.size());
}

}  // namespace

Verdict find_win(const Problem& problem, Solver& solver, Budget& budget) {
    Verdict verdict = solver.plan(problem.values, budget);
    if (verdict.plan) verdict.plan = solver.shorten_plan(problem.values, *verdict.plan, {}, budget);
    return verdict;
}

Chapters find_chapters(const Problem& problem, Solver& solver, const Verdict& winning, Budget& budget) {
    const BoundRules& rules = problem.rules();
    WrittenChapters written = find_written(problem, winning, budget);
    Chapters chapters{.unsettled = std::move(written.unsettled)};
    const bool is_only_win = std::ranges::all_of(
        written.goals, [&](std::size_t goal) { return problem.game.goals[goal].var == problem.game.win; });
    if (winning.plan && !winning.plan->empty() && rules.derives_chapters.value_or(is_only_win)) {
        add_derived(problem, solver, *winning.plan, written.goals, budget, chapters);
    } else {
        for (const std::size_t goal : written.goals) chapters.order.push_back(rules.goals[goal].self);
    }
    return chapters;
}

std::vector<Warning> Chapters::warnings(const RuleSet& rules) const {
    std::vector<Warning> warnings;
    for (const std::size_t index : unsettled) {
        const GoalRule& goal = rules.goals[index];
        warnings.push_back({.message = "goal " + in_quotes(goal.self.id) +
                                       " is no chapter, since the search could not tell whether the game can be won "
                                       "without it; give it `chapter = true` or `chapter = false`",
                            .line = goal.line,
                            .id = goal.self.id});
    }
    return warnings;
}

}  // namespace waymark::detail::journey
