#include "projections/rules/chapters.hpp"

#include <map>
#include <set>

#include "projections/rules/refs.hpp"

namespace waymark::detail {
namespace {

/// For each thing, the goals that bring it about, by position.
using Providers = std::map<std::pair<Kind, std::string_view>, std::vector<std::size_t>>;

Providers find_providers(const RuleSet& rules) {
    Providers providers;
    for (std::size_t i = 0; i < rules.goals.size(); ++i) {
        const GoalRule& goal = rules.goals[i];
        providers[{Kind::goal, goal.self.id}].push_back(i);
        for (const Ref& ref : goal.unlocks.generators) providers[{Kind::generator, ref.id}].push_back(i);
        for (const Ref& ref : goal.unlocks.flags) providers[{Kind::flag, ref.id}].push_back(i);
        for (const Ref& ref : goal.unlocks.knowledge) providers[{Kind::knowledge, ref.id}].push_back(i);
    }
    return providers;
}

/// The win, and every goal that it cannot be completed without because a chain of plain conditions names it.
std::vector<bool> named_by_win(const RuleSet& rules, Providers& providers) {
    std::vector<bool> named(rules.goals.size());
    const Condition win{Measure::goal, rules.win};
    for (std::vector<const Condition*> pending{&win}; !pending.empty();) {
        const Condition& condition = *pending.back();
        pending.pop_back();
        if (condition.measure == Measure::all) {
            for (const Condition& part : condition.parts) pending.push_back(&part);
        }
        if (condition.measure != Measure::goal) continue;
        for (const std::size_t goal : providers[{Kind::goal, condition.subject.id}]) {
            if (named[goal]) continue;
            named[goal] = true;
            for (const Condition& part : rules.goals[goal].conditions) pending.push_back(&part);
        }
    }
    return named;
}

/// Takes the first goal that waits for none, passing over those that are no chapters as early as it can, so that
/// they hold nothing back. In a loop it takes the first that is left.
std::vector<std::size_t> dependency_order(const RuleSet& rules, Providers& providers,
                                          const std::vector<bool>& is_chapter) {
    const std::size_t count = rules.goals.size();
    std::vector<std::vector<std::size_t>> dependents(count);
    std::vector<std::size_t> waits_for(count);
    std::set<std::pair<bool, std::size_t>> ready;
    for (std::size_t goal = 0; goal < count; ++goal) {
        visit_leaves(rules.goals[goal].conditions, [&](const Condition& leaf) {
            if (!has_subject(leaf.measure)) return;
            for (const std::size_t provider : providers[{kind_measured_by(leaf.measure), leaf.subject.id}]) {
                if (provider == goal) continue;
                dependents[provider].push_back(goal);
                ++waits_for[goal];
            }
        });
        if (waits_for[goal] == 0) ready.emplace(is_chapter[goal], goal);
    }

    std::vector<std::size_t> order;
    std::vector<bool> taken(count);
    for (std::size_t first_left = 0; order.size() < count;) {
        while (taken[first_left]) ++first_left;
        const std::size_t goal = ready.empty() ? first_left : ready.extract(ready.begin()).value().second;
        taken[goal] = true;
        order.push_back(goal);
        for (const std::size_t next : dependents[goal]) {
            if (--waits_for[next] == 0 && !taken[next]) ready.emplace(is_chapter[next], next);
        }
    }
    return order;
}

}  // namespace

std::vector<Ref> evident_chapters(const RuleSet& rules) {
    Providers providers = find_providers(rules);
    std::vector<bool> is_chapter = named_by_win(rules, providers);
    for (std::size_t i = 0; i < rules.goals.size(); ++i) {
        is_chapter[i] = rules.goals[i].chapter.value_or(static_cast<bool>(is_chapter[i]));
    }
    std::vector<Ref> chapters;
    for (const std::size_t goal : dependency_order(rules, providers, is_chapter)) {
        if (is_chapter[goal]) chapters.push_back(rules.goals[goal].self);
    }
    return chapters;
}

void drop_derived_goals(RuleSet& rules) {
    if (std::ranges::none_of(rules.goals, &GoalRule::is_derived)) return;
    rules.chapters.reset();
    // An entry mentions its own id once.
    std::multiset<std::string> mentioned;
    visit_all_refs(rules, [&](Kind kind, Ref& ref) {
        if (kind == Kind::goal) mentioned.insert(ref.id);
    });
    std::erase_if(rules.goals,
                  [&](const GoalRule& goal) { return goal.is_derived && mentioned.count(goal.self.id) == 1; });
}

}  // namespace waymark::detail
