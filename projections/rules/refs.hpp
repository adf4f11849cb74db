#pragma once

#include <functional>
#include <optional>

#include "projections/rules/rule_set.hpp"

namespace waymark::detail {

/// What the subject of a condition is. Not for `any` and `all`.
[[nodiscard]] Kind kind_measured_by(Measure measure);

using RefVisitor = std::function<void(Kind, Ref&)>;

/// Each visits what its argument mentions, leaving out an entry's own id and empty refs.
inline void visit_refs(Entry&, const RefVisitor&) {}
void visit_refs(Conditions& conditions, const RefVisitor& visit);
void visit_refs(GoalRule& goal, const RefVisitor& visit);
void visit_refs(ResetRule& reset, const RefVisitor& visit);
void visit_refs(ItemRule& item, const RefVisitor& visit);
void visit_refs(PlaceRule& place, const RefVisitor& visit);
void visit_refs(RouteRule& route, const RefVisitor& visit);
void visit_refs(RecipeRule& recipe, const RefVisitor& visit);
void visit_refs(WorldRule& world, const RefVisitor& visit);

/// Visits everything that has an ordinal: each entry's own id first, then every mention.
void visit_all_refs(RuleSet& rules, const RefVisitor& visit);

/// Calls `visit(kind, list...)` with the same list of each rule set, for every list but the routes.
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
}

[[nodiscard]] inline bool declares_family(Kind kind, const Entry& entry) {
    return (kind == Kind::flag || kind == Kind::knowledge) && entry.is_family();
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
[[nodiscard]] Conditions preconditions(const RecipeRule& recipe);

/// Calls `visit` with every condition that is no `any` or `all`.
void visit_leaves(const Conditions& conditions, const std::function<void(const Condition&)>& visit);

}  // namespace waymark::detail
