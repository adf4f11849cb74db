#pragma once

#include <functional>
#include <optional>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail {

/// What the subject of an action is, unless it has none or that is a checkpoint.
[[nodiscard]] std::optional<Kind> kind_acted_on(Verb verb);
[[nodiscard]] inline bool has_families(Kind kind) {
    return kind == Kind::flag || kind == Kind::knowledge || kind == Kind::stat || kind == Kind::value;
}
[[nodiscard]] bool has_shared_things(const RuleSet& rules);
[[nodiscard]] bool has_shared_sums(const RuleSet& rules);

/// Prefixes, which have no ordinal, go to a function of their own if there is one.
struct RefVisitor {
    using Function = std::function<void(Kind, Ref&)>;
    Function id;
    Function prefix;

    template <std::invocable<Kind, Ref&> Visit>
    RefVisitor(Visit for_ids, Function for_prefixes = {}) : id(std::move(for_ids)), prefix(std::move(for_prefixes)) {}
    void operator()(Kind kind, Ref& ref) const { id(kind, ref); }
};

/// Each visits what its argument mentions, leaving out an entry's own id and empty refs.
inline void visit_refs(Entry&, const RefVisitor&) {}
void visit_refs(Conditions& conditions, const RefVisitor& visit);
void visit_refs(CurrencyRule& currency, const RefVisitor& visit);
void visit_refs(NamedCondition& named, const RefVisitor& visit);
void visit_refs(Trigger& trigger, const RefVisitor& visit);
void visit_refs(GoalRule& goal, const RefVisitor& visit);
void visit_refs(ResetRule& reset, const RefVisitor& visit);
void visit_refs(ItemRule& item, const RefVisitor& visit);
void visit_refs(PlaceRule& place, const RefVisitor& visit);
void visit_refs(RouteRule& route, const RefVisitor& visit);
void visit_refs(RecipeRule& recipe, const RefVisitor& visit);
void visit_refs(WorldRule& world, const RefVisitor& visit);

/// Visits everything that has an ordinal: each entry's own id first, then every mention.
void visit_all_refs(RuleSet& rules, const RefVisitor& visit);

/// Calls `visit(kind, list...)` with the same list of each rule set, for every list of a `Kind`.
template <class Visitor, class... RuleSets>
void visit_sections(Visitor&& visit, RuleSets&... rules) {
    visit(Kind::currency, rules.currencies...);
    visit(Kind::generator, rules.generators...);
    visit(Kind::flag, rules.flags...);
    visit(Kind::knowledge, rules.knowledge...);
    visit(Kind::goal, rules.goals...);
    visit(Kind::reset, rules.resets...);
    visit(Kind::item, rules.items...);
    visit(Kind::place, rules.places...);
    visit(Kind::recipe, rules.recipes...);
    visit(Kind::stat, rules.stats...);
    visit(Kind::value, rules.values...);
}

/// Calls `visit(section, list...)` likewise for every list, by its key in the file.
template <class Visitor, class... RuleSets>
void visit_lists(Visitor&& visit, RuleSets&... rules) {
    visit_sections([&](Kind kind, auto&... lists) { visit(name_of(kind), lists...); }, rules...);
    visit(std::string_view("route"), rules.routes...);
    visit(std::string_view("condition"), rules.conditions...);
}

/// Calls `visit(kind, refs)` with each of a reset's lists that may hold prefixes.
template <class Rule, class Visitor>
void visit_cleared(Rule& reset, Visitor&& visit) {
    visit(Kind::flag, reset.flags);
    visit(Kind::knowledge, reset.knowledge);
    visit(Kind::stat, reset.stats);
    visit(Kind::value, reset.values);
    visit(Kind::recipe, reset.recipes);
}

/// Calls `visit(kind, ref)` with each.
template <class Visitor>
void visit_unlocks(const Unlocks& unlocks, const Visitor& visit) {
    for (const Ref& ref : unlocks.generators) visit(Kind::generator, ref);
    for (const Ref& ref : unlocks.flags) visit(Kind::flag, ref);
    for (const Ref& ref : unlocks.knowledge) visit(Kind::knowledge, ref);
}

[[nodiscard]] inline bool declares_family(Kind kind, const Entry& entry) {
    return has_families(kind) && entry.is_family();
}

/// Whether `id` belongs to the family `pattern`, which ends in '*'.
[[nodiscard]] inline bool in_family(std::string_view id, std::string_view pattern) {
    return id != pattern && id.starts_with(pattern.substr(0, pattern.size() - 1));
}

/// Of the families among `entries` that `id` belongs to, the one with the longest prefix. Null if there is none.
template <class Entries>
[[nodiscard]] const Entry* narrowest_family(const Entries& entries, std::string_view id) {
    const Entry* found = nullptr;
    for (const Entry& entry : entries) {
        const bool narrower = found == nullptr || entry.self.id.size() > found->self.id.size();
        if (narrower && entry.is_family() && in_family(id, entry.self.id)) found = &entry;
    }
    return found;
}

/// All that must hold to use a recipe: its requirements, what it takes, and being at one of its places.
[[nodiscard]] Conditions preconditions(const RuleSet& rules, const RecipeRule& recipe);

[[nodiscard]] inline bool is_list(const Condition& condition) {
    return condition.measure == Measure::any || condition.measure == Measure::all;
}

using ConditionVisitor = std::function<void(const Condition&)>;
/// Calls `visit` with every condition and quantity that has no parts, those in bounds included.
void visit_leaves(const Condition& condition, const ConditionVisitor& visit);
void visit_leaves(const Conditions& conditions, const ConditionVisitor& visit);
/// The same for all of the rules.
void visit_leaves(const RuleSet& rules, const ConditionVisitor& visit);

/// Whether it could turn false as numbers rise.
[[nodiscard]] bool may_turn_false(const Condition& condition);
[[nodiscard]] bool may_turn_false(const GoalRule& goal);

}  // namespace waymark::detail
