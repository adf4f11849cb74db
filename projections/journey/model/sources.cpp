#include "projections/journey/model/sources.hpp"

#include "projections/rules/refs.hpp"

namespace waymark::detail::journey {

std::vector<Ordinal> flowing_currencies(const State& state) {
    std::vector<Ordinal> flowing;
    for (const auto& [subject, rate] : state.rates) {
        const CurrencyRule* rule = subject.first == Kind::currency ? state.rules->currency(subject.second) : nullptr;
        if (rule != nullptr && !rule->finite && rate.per_second > 0) flowing.push_back(subject.second);
    }
    return flowing;
}

Sources::Sources(const RuleSet& rules, const std::vector<Ordinal>& flowing) {
    const auto teach = [&](const Ref& skill) { provided_.emplace(Kind::knowledge, skill.ordinal); };
    const auto unlock = [&](const Unlocks& unlocks) {
        for (const Ref& flag : unlocks.flags) provided_.emplace(Kind::flag, flag.ordinal);
        for (const Ref& known : unlocks.knowledge) teach(known);
    };
    for (const CurrencyRule& currency : rules.currencies) {
        if (currency.finite) provided_.emplace(Kind::currency, currency.self.ordinal);
    }
    teach(rules.world.skill);
    std::set<Ordinal> rewards;
    for (const GoalRule& goal : rules.goals) {
        unlock(goal.unlocks);
        for (const Sum& sum : goal.gives) rewards.insert(sum.currency.ordinal);
    }
    for (const ItemRule& item : rules.items) teach(item.skill);
    for (const RouteRule& route : rules.routes) teach(route.skill);
    for (const RecipeRule& recipe : rules.recipes) {
        teach(recipe.skill);
        unlock(recipe.unlocks);
        for (const Sum& sum : recipe.gives.currencies) {
            if (!sum.amount.is_zero()) provided_.emplace(Kind::currency, sum.currency.ordinal);
        }
        // Unless the world trades in it, a reward is a bonus on top of what the game's own code pays.
        for (const Sum& sum : recipe.takes.currencies) {
            if (rewards.contains(sum.currency.ordinal)) provided_.emplace(Kind::currency, sum.currency.ordinal);
        }
    }
    for (const Ordinal currency : flowing) provided_.erase({Kind::currency, currency});
}

bool Sources::assumed(Measure measure, Ordinal subject) const {
    const Kind kind = kind_measured_by(measure);
    if (kind == Kind::goal || kind == Kind::item || kind == Kind::place) return false;
    return !provided_.contains({kind, subject});
}

bool Sources::assumed(const Condition& leaf) const {
    return !leaf.since.id.empty() || leaf.is_family() || assumed(leaf.measure, leaf.subject.ordinal);
}

}  // namespace waymark::detail::journey
