#include "migrate/rule_changes.hpp"

#include <algorithm>

#include "projections/rules/refs.hpp"
#include "projections/rules/stored_rules.hpp"

namespace waymark::detail {
namespace {

std::string logic_of(RuleSet rules) {
    rules.version.clear();
    rules.chapters.reset();
    const auto strip = [](Kind, auto& entries) {
        for (Entry& entry : entries) entry = {entry.self};
    };
    visit_sections(strip, rules);
    strip(Kind::place, rules.routes);
    for (KnowledgeRule& knowledge : rules.knowledge) knowledge.steps.clear();
    return encode_adoption(rules);
}

std::string judging_of(const BoundRules& bound) {
    RuleSet rules{.goals = bound.goals, .resets = bound.resets};
    visit_all_refs(rules, [](Kind, Ref& ref) { ref.id = std::to_string(ref.ordinal); });
    for (GoalRule& goal : rules.goals) goal.chapter.reset();
    // What else a reset did is recorded, and is not judged again.
    for (ResetRule& reset : rules.resets) reset = {{reset.self}, {}, {}, reset.goals};
    const auto ordinal_of = [](const Entry& entry) { return entry.self.ordinal; };
    std::ranges::sort(rules.goals, {}, ordinal_of);
    std::ranges::sort(rules.resets, {}, ordinal_of);
    return logic_of(std::move(rules));
}

}  // namespace

bool play_alike(const RuleSet& left, const RuleSet& right) { return logic_of(left) == logic_of(right); }

bool judge_alike(const BoundRules& left, const BoundRules& right) { return judging_of(left) == judging_of(right); }

}  // namespace waymark::detail
