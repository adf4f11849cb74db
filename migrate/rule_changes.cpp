#include "migrate/rule_changes.hpp"

#include <algorithm>
#include <set>

#include "projections/rules/chapters.hpp"
#include "projections/rules/refs.hpp"
#include "projections/rules/stored_rules.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

std::string logic_of(RuleSet rules) {
    rules.version.clear();
    rules.chapters.reset();
    rules.values.clear();
    visit_lists(
        [](std::string_view, auto& entries) {
            for (Entry& entry : entries)
                entry = {.self = entry.self, .survives_rewind = entry.survives_rewind, .is_shared = entry.is_shared};
        },
        rules);
    for (KnowledgeRule& knowledge : rules.knowledge) knowledge.steps.clear();
    for (GoalRule& goal : rules.goals) goal.clear_presentation();
    return encode_adoption(rules);
}

std::string counting_of(const BoundRules& bound) {
    std::set<std::string> counted;
    visit_leaves(bound, [&](const Condition& leaf) {
        if (leaf.since.id.empty() && leaf.measure != Measure::resets) return;
        const std::string subject = leaf.is_family() ? leaf.subject.id : std::to_string(leaf.subject.ordinal);
        counted.insert(std::string(name_of(leaf.measure)) + std::to_string(leaf.since.ordinal) + " " + subject);
    });
    return to_json(Node::array(counted));
}

std::string judging_of(const BoundRules& bound) {
    RuleSet rules{.goals = bound.goals, .resets = bound.resets, .stats = bound.stats};
    // A family's members are known by their ids.
    const bool has_families = !bound.families.empty();
    if (has_families) rules.flags = bound.flags;
    visit_all_refs(rules, [&](Kind kind, Ref& ref) {
        if (!has_families || (kind != Kind::flag && kind != Kind::stat)) ref.id = std::to_string(ref.ordinal);
    });
    for (GoalRule& goal : rules.goals) {
        goal.chapter.reset();
        goal.gives.clear();
    }
    // What else a reset did is recorded, and is not judged again.
    for (ResetRule& reset : rules.resets) reset = {{reset.self}, {}, {}, reset.goals, {}, reset.includes};
    const auto ordinal_of = [](const Entry& entry) { return entry.self.ordinal; };
    if (std::ranges::none_of(bound.goals, [](const GoalRule& goal) { return may_turn_false(goal); }))
        std::ranges::sort(rules.goals, {}, ordinal_of);
    std::ranges::sort(rules.resets, {}, ordinal_of);
    return logic_of(std::move(rules)) + counting_of(bound);
}

std::string demand_of(const GoalRule& goal) {
    RuleSet rules{.goals = {{goal, goal.conditions, {}, {}, false, goal.on}}};
    visit_all_refs(rules, [](Kind, Ref& ref) { ref.id = std::to_string(ref.ordinal); });
    return logic_of(std::move(rules));
}

}  // namespace

bool asks_alike(const GoalRule& left, const GoalRule& right) { return demand_of(left) == demand_of(right); }

bool play_alike(RuleSet left, RuleSet right) {
    drop_derived_goals(left);
    drop_derived_goals(right);
    return logic_of(std::move(left)) == logic_of(std::move(right));
}

bool judge_alike(const BoundRules& left, const BoundRules& right) { return judging_of(left) == judging_of(right); }

}  // namespace waymark::detail
