#include "projections/journey/model/layout.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"
#include "projections/goals/requirements.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail::journey {

namespace {

using Role = VariableInfo::Role;

/// Steps up to this size leave a variable room for many of them.
constexpr std::int32_t largest_step = var_limit / 64;

void each_condition_list(const RuleSet& rules, const std::function<void(const Conditions&)>& visit) {
    for (const GoalRule& goal : rules.goals) visit(goal.conditions);
    for (const ItemRule& item : rules.items) visit(item.conditions);
    for (const PlaceRule& place : rules.places) visit(place.conditions);
    for (const RouteRule& route : rules.routes) visit(route.conditions);
    for (const RecipeRule& recipe : rules.recipes) visit(recipe.conditions);
}

/// Of the amounts that are near enough to the smallest for a variable to count them.
Amount common_divisor(const std::vector<Amount>& amounts) {
    const Amount smallest = std::ranges::min(amounts);
    Amount divisor = smallest;
    for (Amount amount : amounts) {
        if (amount > smallest * var_limit) continue;
        while (divisor * var_limit > smallest) {
            const Amount rest = amount - (amount / divisor).floor() * divisor;
            if (rest <= 0 || rest >= divisor) break;
            amount = std::exchange(divisor, rest);
        }
    }
    return divisor;
}

}  // namespace

Layout::Layout(Model& model, const State& state)
    : model_(model), state_(state), rules_(*state.rules), sources_(rules_, flowing_currencies(state)) {
    model_.flowing = flowing_currencies(state);
    model_.variables.resize(fixed_variables);
    lay_out_items(state);
    choose_units(state);
    each_condition_list(rules_, [&](const Conditions& conditions) { (void)predicate(conditions); });
}

void Layout::lay_out_items(const State& state) {
    for (const ItemRule& rule : rules_.items) {
        VariableInfo info{.role = Role::carried, .ordinal = rule.self.ordinal, .item = item(rule.self)};
        ItemVariables& own = model_.items.emplace_back();
        own.carried = add(info);
        info.role = Role::installed;
        if (rule.installable || state.installed[rule.self.ordinal] != 0) own.installed = add(info);
    }
    // A game without places is played in one that has no name.
    model_.sites.resize(std::max<std::size_t>(rules_.places.size(), 1));
    for (Site& site : model_.sites) site.piles.resize(rules_.items.size());
    for (const PlaceRule& where : rules_.places) {
        for (const ItemRule& what : rules_.items) {
            if (!where.storage && state.lying(where.self.ordinal, what.self.ordinal) == 0) continue;
            const VariableInfo pile{
                .role = Role::pile, .ordinal = what.self.ordinal, .item = item(what.self), .place = place(where.self)};
            model_.sites[pile.place].piles[pile.item] = add(pile);
        }
    }
}

void Layout::choose_units(const State& state) {
    std::map<Ordinal, std::vector<Amount>> amounts;
    const auto note = [&](Ordinal ordinal, const Amount& amount) {
        if (amount > 0 && !sources_.assumed(Measure::balance, ordinal)) amounts[ordinal].push_back(amount);
    };
    for (const RecipeRule& recipe : rules_.recipes) {
        for (const Sum& sum : recipe.takes.currencies) note(sum.currency.ordinal, sum.amount);
        for (const Sum& sum : recipe.gives.currencies) note(sum.currency.ordinal, sum.amount);
    }
    for (const GoalRule& goal : rules_.goals) {
        for (const Sum& sum : goal.gives) note(sum.currency.ordinal, sum.amount);
    }
    const ConditionVisitor anchor = [&](const Condition& leaf) {
        if (is_of_currency(leaf.measure)) anchored_.insert(leaf.subject.ordinal);
    };
    const ConditionVisitor survey = [&](const Condition& condition) {
        if (condition.measure == Measure::sum) return visit_leaves(condition, anchor);
        if (!condition.bounds.empty()) visit_leaves(condition, anchor);
        if (condition.bounds.empty() && is_of_currency(condition.measure))
            note(condition.subject.ordinal, condition.threshold);
        std::ranges::for_each(condition.parts, survey);
    };
    each_condition_list(rules_, [&](const Conditions& conditions) { std::ranges::for_each(conditions, survey); });
    for (const CurrencyRule& currency : rules_.currencies) {
        if (currency.finite && !amounts.contains(currency.self.ordinal)) note(currency.self.ordinal, 1);
    }
    for (const auto& [ordinal, list] : amounts) {
        const Amount unit = units_[ordinal] = common_divisor(list);
        const Currency now = state.currency(ordinal);
        const Amount top = unit * var_limit;
        if (now.balance.is_negative() && !rules_.currency(ordinal)->debt) model_.exact = false;
        // A level and a threshold that are both off the scale cannot be compared.
        if (std::ranges::max(list) >= top && std::max({now.balance, now.earned, now.spent}) >= top) {
            model_.exact = false;
        }
    }
    for (const RecipeRule& recipe : rules_.recipes) {
        for (const Sum& sum : recipe.takes.currencies) {
            if (sum.amount.is_zero() || rules_.currency(sum.currency.ordinal)->debt) continue;
            if (sources_.assumed(Measure::balance, sum.currency.ordinal)) {
                assumption(Measure::balance, sum.currency, sum.amount);
                continue;
            }
            VariableInfo& balance = model_.variables[monotone(Measure::balance, sum.currency.ordinal)];
            balance.role = Role::balance;
            balance.ceiling = var_limit;
        }
    }
}

Variable Layout::add(const VariableInfo& info) {
    model_.variables.push_back(info);
    return static_cast<Variable>(model_.variables.size() - 1);
}

Variable Layout::monotone(Measure measure, Ordinal ordinal) {
    const auto [entry, fresh] = monotones_.try_emplace({measure, ordinal});
    if (!fresh) return entry->second;
    const Amount unit = is_of_currency(measure) ? units_.at(ordinal) : Amount(1);
    VariableInfo info{.role = Role::monotone, .measure = measure, .ordinal = ordinal, .amount = unit, .ceiling = 1};
    info.is_debt = measure == Measure::balance && rules_.currency(ordinal)->debt;
    if (info.is_debt || (is_of_currency(measure) && anchored_.contains(ordinal))) {
        const Amount now = level(state_, measure, ordinal).value_or(0);
        const Amount whole = (now / unit).floor();
        info.base = now - whole * unit - (info.is_debt ? unit * (var_limit / 2) : Amount());
        const Amount above = now - *info.base;
        const bool fits = std::max(whole, -whole) < var_limit / 4 && above + *info.base == now && above >= 0 &&
                          (above / unit).floor() * unit == above;
        if (!fits) model_.exact = false;
    }
    if (info.is_debt) {
        info.role = Role::balance;
        info.ceiling = var_limit;
    }
    return entry->second = add(info);
}

Predicate Layout::assumption(Measure measure, const Ref& subject, const Amount& threshold) {
    const Ordinal ordinal = subject.ordinal;
    const auto [entry, fresh] = assumptions_.try_emplace({measure, ordinal, threshold});
    if (fresh) {
        entry->second = add({.role = Role::assumed,
                             .measure = measure,
                             .ordinal = ordinal,
                             .amount = threshold,
                             .ceiling = 1,
                             .id = subject.id});
        sides_[quantity_text({measure, subject})].push_back({true, threshold, false, entry->second});
    }
    return Predicate::at_least(entry->second);
}

std::int32_t Layout::units(Measure measure, Ordinal ordinal, const Amount& amount) const {
    const Amount count = (is_of_currency(measure) ? amount / units_.at(ordinal) : amount).ceil();
    return count >= var_limit ? var_limit : static_cast<std::int32_t>(count.to_integer().value_or(0));
}

std::int32_t Layout::count(std::int64_t count) {
    if (count > largest_step) model_.exact = false;
    return static_cast<std::int32_t>(std::min<std::int64_t>(count, var_limit));
}

void Layout::raise(std::vector<Delta>& deltas, Measure measure, Ordinal ordinal, const Amount& amount) {
    const auto found = monotones_.find({measure, ordinal});
    if (found == monotones_.end() || amount.is_zero()) return;
    deltas.push_back({found->second, count(units(measure, ordinal, amount))});
}

void Layout::charge(Move& move, const Sum& price) {
    const Ordinal ordinal = price.currency.ordinal;
    if (price.amount.is_zero()) return;
    if (sources_.assumed(Measure::balance, ordinal)) {
        if (!rules_.currency(ordinal)->debt)
            move.predicate.parts.push_back(assumption(Measure::balance, price.currency, price.amount));
        if (const auto spent = highest_assumption(Measure::spent, ordinal, price.amount))
            move.gives.push_back({*spent});
    } else {
        raise(move.takes, Measure::balance, ordinal, price.amount);
        raise(move.gives, Measure::spent, ordinal, price.amount);
    }
}

void Layout::clear(Move& move, Measure measure, Ordinal ordinal) {
    const auto found = monotones_.find({measure, ordinal});
    const auto var = found != monotones_.end() ? found->second : highest_assumption(measure, ordinal, 1);
    if (!var) return;
    move.clears.push_back(*var);
    model_.variables[*var].is_cleared = true;
}

std::optional<Variable> Layout::highest_assumption(Measure measure, Ordinal ordinal, const Amount& level) const {
    auto entry = assumptions_.upper_bound({measure, ordinal, level});
    if (entry == assumptions_.begin()) return std::nullopt;
    --entry;
    const bool is_alike = std::get<0>(entry->first) == measure && std::get<1>(entry->first) == ordinal;
    return is_alike ? std::optional(entry->second) : std::nullopt;
}

std::vector<Goal> Layout::implications() const {
    std::vector<Goal> links;
    for (auto entry = assumptions_.rbegin(); entry != assumptions_.rend(); ++entry) {
        const auto& [measure, ordinal, level] = entry->first;
        const auto lower = std::next(entry);
        if (lower != assumptions_.rend() && std::get<0>(lower->first) == measure &&
            std::get<1>(lower->first) == ordinal) {
            links.push_back({lower->second, Predicate::at_least(entry->second)});
        }
        if ((measure != Measure::balance && measure != Measure::spent) || rules_.currency(ordinal)->debt) continue;
        if (const auto earned = highest_assumption(Measure::earned, ordinal, level - rules_.currency(ordinal)->start)) {
            links.push_back({*earned, Predicate::at_least(entry->second)});
        }
    }
    add_side_implications(links);
    return links;
}

std::int32_t Layout::item(const Ref& ref) const {
    return static_cast<std::int32_t>(rules_.item(ref.ordinal) - rules_.items.data());
}

std::int32_t Layout::place(const Ref& ref) const {
    return static_cast<std::int32_t>(rules_.place(ref.ordinal) - rules_.places.data());
}

}  // namespace waymark::detail::journey
