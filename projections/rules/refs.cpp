#include "projections/rules/refs.hpp"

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

bool is_group(const Condition& condition) {
    return condition.measure == Measure::any || condition.measure == Measure::all;
}

}  // namespace

Kind kind_measured_by(Measure measure) {
    switch (measure) {
        case Measure::owned: return Kind::generator;
        case Measure::value: return Kind::value;
        case Measure::flag: return Kind::flag;
        case Measure::knows: return Kind::knowledge;
        case Measure::goal: return Kind::goal;
        case Measure::has:
        case Measure::installed: return Kind::item;
        case Measure::at:
        case Measure::visited: return Kind::place;
        default: return Kind::currency;
    }
}

void visit_refs(Conditions& conditions, const RefVisitor& visit) {
    for (Condition& condition : conditions) {
        if (is_group(condition)) {
            visit_refs(condition.parts, visit);
        } else {
            visit(kind_measured_by(condition.measure), condition.subject);
        }
    }
}

void visit_refs(GoalRule& goal, const RefVisitor& visit) {
    visit_refs(goal.conditions, visit);
    mention(goal.unlocks, visit);
}

void visit_refs(ResetRule& reset, const RefVisitor& visit) {
    mention(Kind::currency, reset.currencies, visit);
    mention(Kind::generator, reset.generators, visit);
    mention(Kind::goal, reset.goals, visit);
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
    visit_refs(rules.world, visit);
    mention(Kind::goal, rules.win, visit);
    if (rules.chapters) mention(Kind::goal, *rules.chapters, visit);
}

Conditions preconditions(const RecipeRule& recipe) {
    Conditions conditions = recipe.conditions;
    for (const Stack& stack : recipe.takes.items) conditions.push_back({Measure::has, stack.item, stack.count});
    for (const Sum& sum : recipe.takes.currencies) conditions.push_back({Measure::balance, sum.currency, sum.amount});
    Condition somewhere{Measure::any};
    for (const Ref& place : recipe.at) somewhere.parts.push_back({Measure::at, place});
    if (!recipe.at.empty()) conditions.push_back(recipe.at.size() == 1 ? somewhere.parts.front() : somewhere);
    return conditions;
}

void visit_leaves(const Conditions& conditions, const std::function<void(const Condition&)>& visit) {
    for (const Condition& condition : conditions) {
        if (is_group(condition)) {
            visit_leaves(condition.parts, visit);
        } else {
            visit(condition);
        }
    }
}

}  // namespace waymark::detail
