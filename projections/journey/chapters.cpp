#include "projections/journey/chapters.hpp"

#include <algorithm>
#include <set>

#include "projections/rules/chapters.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail::journey {

namespace {

Test completion_of(const Goal& goal) { return Test::any({Test::at_least(goal.cell), goal.test}); }

/// A goal made of lasting facts is avoided only by never bringing about one of them.
bool needs_every_part(const Outset& outset, const Goal& goal) {
    return goal.test.parts.size() > 1 && outset.game.lasts(goal.test) &&
           std::ranges::all_of(goal.test.parts, [&](const Test& part) {
               return Solver(outset.game, {.avoid = part}).is_hopeless(outset.cells);
           });
}

/// The goals that a plan completes, in order.
std::vector<std::size_t> completions(const Outset& outset, const Plan& plan) {
    const std::size_t count = outset.rules().goals.size();
    std::vector<std::size_t> order;
    Cells cells = outset.cells;
    Cells seen(cells.size());
    for (std::size_t done = 0; done <= plan.size(); ++done) {
        if (done > 0) outset.game.make(cells, outset.game.moves[plan[done - 1]]);
        // Goals that complete together are completed again one by one, so that each follows those it rests on.
        Cells replay = cells;
        std::vector<std::size_t> fresh;
        for (std::size_t index = 0; index < count; ++index) {
            const Goal& goal = outset.game.goals[index];
            if (cells[goal.cell] == seen[goal.cell]) continue;
            fresh.push_back(index);
            replay[goal.cell] = 0;
            for (const Cell cell : goal.unlocks) replay[cell] = seen[cell];
        }
        while (!fresh.empty()) {
            auto due = std::ranges::find_if(
                fresh, [&](std::size_t index) { return outset.game.goals[index].test.holds(replay); });
            if (due == fresh.end()) due = fresh.begin();
            outset.game.complete(replay, outset.game.goals[*due]);
            order.push_back(*due);
            fresh.erase(due);
        }
        seen = cells;
    }
    return order;
}

/// Orders chapters by dependency, then file order. `played` has them in an order in which no one comes before one
/// that it depends on.
std::vector<std::size_t> in_order(const Outset& outset, const std::vector<std::size_t>& played, Effort& effort) {
    const std::vector<Goal>& goals = outset.game.goals;
    std::vector<std::set<std::size_t>> follows(goals.size());
    for (std::size_t late = 0; late < played.size(); ++late) {
        const std::size_t goal = played[late];
        for (std::size_t early = late; early-- > 0;) {
            // Only a dependency against file order changes anything.
            const std::size_t other = played[early];
            if (other < goal || follows[goal].contains(other)) continue;
            Effort part(effort, effort.left() / 64);
            Solver solver(outset.game, {Test::at_least(goals[goal].cell), completion_of(goals[other])});
            if (!solver.decide(outset.cells, part).no()) continue;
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

}  // namespace

Verdict find_win(const Outset& outset, Solver& solver, Effort& effort) {
    Verdict verdict = solver.plan(outset.cells, effort);
    if (verdict.plan) verdict.plan = solver.polish(outset.cells, *verdict.plan, {}, effort);
    return verdict;
}

Chapters find_chapters(const Outset& outset, const Verdict& winning, Effort& effort) {
    const BoundRules& rules = outset.rules();
    Chapters chapters;
    for (const Ref& goal : evident_chapters(rules)) chapters.goals.push_back(outset.goal_index(goal));
    if (!outset.has_win() || winning.no()) return chapters;

    Marks avoidable(rules.goals.size());
    const auto note_avoided = [&](const Plan& plan) {
        const Cells end = outset.after(plan);
        for (std::size_t index = 0; index < avoidable.size(); ++index) {
            if (end[outset.game.goals[index].cell] == 0) avoidable[index] = 1;
        }
    };
    if (winning.plan) note_avoided(*winning.plan);
    for (std::size_t index = 0; index < rules.goals.size(); ++index) {
        if (avoidable[index] != 0 || rules.goals[index].chapter || std::ranges::count(chapters.goals, index) > 0)
            continue;
        const Goal& goal = outset.game.goals[index];
        Effort part(effort, effort.left() / 4);
        Solver solver(outset.game, {.avoid = completion_of(goal)});
        const bool evident = solver.is_hopeless(outset.cells) || needs_every_part(outset, goal);
        const Verdict without = evident ? Verdict{false} : solver.plan(outset.cells, part);
        if (without.plan) note_avoided(*without.plan);
        if (!without.yes()) (without.no() ? chapters.goals : chapters.unsettled).push_back(index);
    }
    std::erase_if(chapters.unsettled, [&](std::size_t index) { return avoidable[index] != 0; });

    std::vector<std::size_t> played = completions(outset, winning.plan.value_or(Plan{}));
    std::erase_if(played, [&](std::size_t index) { return std::ranges::count(chapters.goals, index) == 0; });
    for (const std::size_t index : chapters.goals) {
        if (std::ranges::count(played, index) == 0) played.push_back(index);
    }
    chapters.goals = in_order(outset, played, effort);
    return chapters;
}

std::vector<Ref> Chapters::refs(const RuleSet& rules) const {
    std::vector<Ref> refs;
    refs.reserve(goals.size());
    for (const std::size_t index : goals) refs.push_back(rules.goals[index].self);
    return refs;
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
