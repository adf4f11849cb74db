#include "projections/rules/refs.hpp"

#include "projections/rules/verbs.hpp"

namespace waymark::detail {
namespace {

void mention(Kind kind, Ref& ref, const RefVisitor& visit) {
    if (!ref.id.empty()) visit(kind, ref);
}
void mention(Kind kind, std::vector<Ref>& refs, const RefVisitor& visit) {
    for (Ref& ref : refs) visit(kind, ref);
}
void mention(std::vector<Stack>& stacks, const RefVisitor& visit) {
    for (Stack& stack : stacks) visit(Kind::item, stack.item);
}
void mention(Goods& goods, const RefVisitor& visit) {
    mention(goods.items, visit);
    for (Sum& sum : goods.currencies) visit(Kind::currency, sum.currency);
}
void mention(Unlocks& unlocks, const RefVisitor& visit) {
    mention(Kind::generator, unlocks.generators, visit);
    mention(Kind::flag, unlocks.flags, visit);
    mention(Kind::knowledge, unlocks.knowledge, visit);
}

void mention_or_prefix(Kind kind, Ref& ref, const RefVisitor& visit) {
    if (!is_prefix(ref.id)) return mention(kind, ref, visit);
    if (visit.prefix) visit.prefix(kind, ref);
}

bool limits_from_above(const Bound& bound) { return !is_lower_bound(bound.comparison) || !bound.quantity.empty(); }

}  // namespace

std::optional<Kind> kind_acted_on(Verb verb) { return info_of(verb).kind; }

bool has_shared_things(const RuleSet& rules) {
    bool found = false;
    visit_sections([&](Kind, const auto& entries) { found = found || std::ranges::any_of(entries, &Entry::is_shared); },
                   rules);
    return found;
}

bool has_shared_sums(const RuleSet& rules) {
    return std::ranges::any_of(rules.stats,
                               [](const StatRule& stat) { return stat.is_shared && stat.combine == Combine::sum; });
}

void visit_refs(Conditions& conditions, const RefVisitor& visit) {
    for (Condition& condition : conditions) {
        if (condition.is_family()) {
            if (visit.prefix) visit.prefix(kind_measured_by(condition.measure), condition.subject);
        } else if (has_subject(condition.measure)) {
            visit(kind_measured_by(condition.measure), condition.subject);
        }
        mention(Kind::reset, condition.since, visit);
        if (condition.measure == Measure::lying) visit(Kind::place, condition.place);
        visit_refs(condition.parts, visit);
        for (Bound& bound : condition.bounds) visit_refs(bound.quantity, visit);
    }
}

void visit_refs(CurrencyRule& currency, const RefVisitor& visit) { visit_refs(currency.conditions, visit); }

void visit_refs(NamedCondition& named, const RefVisitor& visit) { visit_refs(named.conditions, visit); }

void visit_refs(Trigger& trigger, const RefVisitor& visit) {
    if (const auto kind = kind_acted_on(trigger.verb)) mention_or_prefix(*kind, trigger.subject, visit);
    for (Bound& bound : trigger.bounds) visit_refs(bound.quantity, visit);
}

void visit_refs(GoalRule& goal, const RefVisitor& visit) {
    visit_refs(goal.conditions, visit);
    mention(goal.unlocks, visit);
    if (goal.on) visit_refs(*goal.on, visit);
    for (Sum& sum : goal.gives) visit(Kind::currency, sum.currency);
}

void visit_refs(ResetRule& reset, const RefVisitor& visit) {
    mention(Kind::currency, reset.currencies, visit);
    mention(Kind::generator, reset.generators, visit);
    mention(Kind::goal, reset.goals, visit);
    visit_refs(reset.conditions, visit);
    mention(Kind::reset, reset.includes, visit);
    visit_cleared(reset, [&](Kind kind, std::vector<Ref>& refs) {
        for (Ref& ref : refs) mention_or_prefix(kind, ref, visit);
    });
}

void visit_refs(ItemRule& item, const RefVisitor& visit) {
    visit_refs(item.conditions, visit);
    mention(Kind::knowledge, item.skill, visit);
}

void visit_refs(PlaceRule& place, const RefVisitor& visit) {
    visit_refs(place.conditions, visit);
    mention(place.items, visit);
}

void visit_refs(RouteRule& route, const RefVisitor& visit) {
    mention(Kind::place, route.from, visit);
    mention(Kind::place, route.to, visit);
    visit_refs(route.conditions, visit);
    mention(Kind::knowledge, route.skill, visit);
}

void visit_refs(RecipeRule& recipe, const RefVisitor& visit) {
    mention(Kind::place, recipe.at, visit);
    mention(recipe.takes, visit);
    mention(recipe.gives, visit);
    mention(recipe.unlocks, visit);
    visit_refs(recipe.conditions, visit);
    mention(Kind::knowledge, recipe.skill, visit);
    mention(recipe.locks, visit);
}

void visit_refs(WorldRule& world, const RefVisitor& visit) {
    mention(Kind::place, world.start, visit);
    mention(world.carrying, visit);
    mention(Kind::knowledge, world.skill, visit);
}

void visit_all_refs(RuleSet& rules, const RefVisitor& visit) {
    visit_sections(
        [&](Kind kind, auto& entries) {
            for (Entry& entry : entries) {
                if (!declares_family(kind, entry)) visit(kind, entry.self);
            }
        },
        rules);
    const auto visit_each = [&](auto& entries) {
        for (auto& entry : entries) visit_refs(entry, visit);
    };
    visit_sections([&](Kind, auto& entries) { visit_each(entries); }, rules);
    visit_each(rules.routes);
    visit_each(rules.conditions);
    visit_refs(rules.world, visit);
    mention(Kind::goal, rules.win, visit);
    if (rules.chapters) mention(Kind::goal, *rules.chapters, visit);
}

Conditions preconditions(const RuleSet& rules, const RecipeRule& recipe) {
    Conditions conditions = recipe.conditions;
    for (const Stack& stack : recipe.takes.items) conditions.push_back({Measure::has, stack.item, stack.count});
    for (const Sum& sum : recipe.takes.currencies) {
        const auto lends = [&](const CurrencyRule& rule) { return rule.debt && rule.self.id == sum.currency.id; };
        if (std::ranges::none_of(rules.currencies, lends))
            conditions.push_back({Measure::balance, sum.currency, sum.amount});
    }
    Condition somewhere{Measure::any};
    for (const Ref& place : recipe.at) somewhere.parts.push_back({Measure::at, place});
    if (!recipe.at.empty()) conditions.push_back(recipe.at.size() == 1 ? somewhere.parts.front() : somewhere);
    return conditions;
}

void visit_leaves(const Condition& condition, const ConditionVisitor& visit) {
    if (has_subject(condition.measure) || condition.measure == Measure::time) visit(condition);
    visit_leaves(condition.parts, visit);
    for (const Bound& bound : condition.bounds) visit_leaves(bound.quantity, visit);
}

void visit_leaves(const Conditions& conditions, const ConditionVisitor& visit) {
    for (const Condition& condition : conditions) visit_leaves(condition, visit);
}

void visit_leaves(const RuleSet& rules, const ConditionVisitor& visit) {
    visit_lists(
        [&](std::string_view, const auto& entries) {
            for (const auto& entry : entries) {
                if constexpr (requires { entry.conditions; }) visit_leaves(entry.conditions, visit);
            }
        },
        rules);
    for (const GoalRule& goal : rules.goals) {
        if (!goal.on) continue;
        for (const Bound& bound : goal.on->bounds) visit_leaves(bound.quantity, visit);
    }
}

bool may_turn_false(const Condition& condition) {
    return condition.measure == Measure::negation || std::ranges::any_of(condition.bounds, limits_from_above) ||
           std::ranges::any_of(condition.parts, [](const Condition& part) { return may_turn_false(part); });
}

bool may_turn_false(const GoalRule& goal) {
    return std::ranges::any_of(goal.conditions, [](const Condition& part) { return may_turn_false(part); }) ||
           (goal.on && std::ranges::any_of(goal.on->bounds, limits_from_above));
}

}  // namespace waymark::detail
