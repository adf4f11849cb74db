#include "projections/journey/model/layout.hpp"

#include <algorithm>
#include <functional>

#include "projections/rules/refs.hpp"

namespace waymark::detail::journey {

namespace {

using Role = Meaning::Role;

/// Steps up to this size leave a cell room for many of them.
constexpr std::int32_t largest_step = cell_limit / 64;

bool measures_currency(Measure measure) { return kind_measured_by(measure) == Kind::currency; }

void each_condition_list(const RuleSet& rules, const std::function<void(const Conditions&)>& visit) {
    for (const GoalRule& goal : rules.goals) visit(goal.conditions);
    for (const ItemRule& item : rules.items) visit(item.conditions);
    for (const PlaceRule& place : rules.places) visit(place.conditions);
    for (const RouteRule& route : rules.routes) visit(route.conditions);
    for (const RecipeRule& recipe : rules.recipes) visit(recipe.conditions);
}

/// Of the amounts that are near enough to the smallest for a cell to count them.
Amount common_divisor(const std::vector<Amount>& amounts) {
    const Amount smallest = std::ranges::min(amounts);
    Amount divisor = smallest;
    for (Amount amount : amounts) {
        if (amount > smallest * cell_limit) continue;
        while (divisor * cell_limit > smallest) {
            const Amount rest = amount - (amount / divisor).floor() * divisor;
            if (rest <= 0 || rest >= divisor) break;
            amount = std::exchange(divisor, rest);
        }
    }
    return divisor;
}

}  // namespace

Layout::Layout(Model& model, const State& state) : model_(model), rules_(*state.rules), sources_(rules_) {
    model_.meanings.resize(fixed_cells);
    lay_out_items(state);
    choose_units(state);
    each_condition_list(rules_, [&](const Conditions& conditions) { (void)test(conditions); });
}

void Layout::lay_out_items(const State& state) {
    for (const ItemRule& rule : rules_.items) {
        Meaning meaning{.role = Role::carried, .slot = rule.self.slot, .item = item(rule.self)};
        ItemCells& cells = model_.items.emplace_back();
        cells.carried = add(meaning);
        meaning.role = Role::installed;
        if (rule.installable || state.installed[rule.self.slot] != 0) cells.installed = add(meaning);
    }
    // A game without places is played in one that has no name.
    model_.sites.resize(std::max<std::size_t>(rules_.places.size(), 1));
    for (Site& site : model_.sites) site.piles.resize(rules_.items.size());
    for (const PlaceRule& where : rules_.places) {
        for (const ItemRule& what : rules_.items) {
            if (!where.storage && state.lying(where.self.slot, what.self.slot) == 0) continue;
            const Meaning pile{
                .role = Role::pile, .slot = what.self.slot, .item = item(what.self), .place = place(where.self)};
            model_.sites[pile.place].piles[pile.item] = add(pile);
        }
    }
}

void Layout::choose_units(const State& state) {
    std::map<Slot, std::vector<Amount>> amounts;
    const auto note = [&](Slot slot, const Amount& amount) {
        if (amount > 0 && !sources_.assumed(Measure::balance, slot)) amounts[slot].push_back(amount);
    };
    for (const RecipeRule& recipe : rules_.recipes) {
        for (const Sum& sum : recipe.takes.currencies) note(sum.currency.slot, sum.amount);
        for (const Sum& sum : recipe.gives.currencies) note(sum.currency.slot, sum.amount);
    }
    each_condition_list(rules_, [&](const Conditions& conditions) {
        visit_leaves(conditions, [&](const Condition& leaf) {
            if (measures_currency(leaf.measure)) note(leaf.subject.slot, leaf.threshold);
        });
    });
    for (const auto& [slot, list] : amounts) {
        const Amount unit = units_[slot] = common_divisor(list);
        const Currency& now = state.currencies[slot];
        const Amount top = unit * cell_limit;
        // A level and a threshold that are both off the scale cannot be compared.
        if (std::ranges::max(list) >= top && std::max({now.balance, now.earned, now.spent}) >= top) {
            model_.faithful = false;
        }
    }
    for (const RecipeRule& recipe : rules_.recipes) {
        for (const Sum& sum : recipe.takes.currencies) {
            if (sum.amount.is_zero()) continue;
            if (sources_.assumed(Measure::balance, sum.currency.slot)) {
                assumption(Measure::balance, sum.currency, sum.amount);
                continue;
            }
            Meaning& balance = model_.meanings[tally(Measure::balance, sum.currency.slot)];
            balance.role = Role::balance;
            balance.ceiling = cell_limit;
        }
    }
}

Cell Layout::add(const Meaning& meaning) {
    model_.meanings.push_back(meaning);
    return static_cast<Cell>(model_.meanings.size() - 1);
}

Cell Layout::tally(Measure measure, Slot slot) {
    const auto [entry, fresh] = tallies_.try_emplace({measure, slot});
    if (fresh) {
        const Amount unit = measures_currency(measure) ? units_.at(slot) : Amount(1);
        entry->second = add({.role = Role::tally, .measure = measure, .slot = slot, .amount = unit, .ceiling = 1});
    }
    return entry->second;
}

Test Layout::assumption(Measure measure, const Ref& subject, const Amount& threshold) {
    const Slot slot = subject.slot;
    const auto [entry, fresh] = assumptions_.try_emplace({measure, slot, threshold});
    if (fresh) {
        entry->second = add({.role = Role::assumed,
                             .measure = measure,
                             .slot = slot,
                             .amount = threshold,
                             .ceiling = 1,
                             .id = subject.id});
    }
    return Test::at_least(entry->second);
}

std::int32_t Layout::units(Measure measure, Slot slot, const Amount& amount) const {
    const Amount count = (measures_currency(measure) ? amount / units_.at(slot) : amount).ceil();
    return count >= cell_limit ? cell_limit : static_cast<std::int32_t>(count.to_integer().value_or(0));
}

std::int32_t Layout::count(std::int64_t count) {
    if (count > largest_step) model_.faithful = false;
    return static_cast<std::int32_t>(std::min<std::int64_t>(count, cell_limit));
}

Test Layout::test(const Conditions& conditions) {
    std::vector<Test> parts;
    parts.reserve(conditions.size());
    for (const Condition& condition : conditions) parts.push_back(test(condition));
    return Test::all(std::move(parts));
}

Test Layout::test(const Condition& condition) {
    const Measure measure = condition.measure;
    if (measure == Measure::all) return test(condition.parts);
    if (measure == Measure::any) return Test::any(test(condition.parts).parts);
    if (measure == Measure::at) return Test::at(place(condition.subject));
    if (measure != Measure::value && condition.threshold <= 0) return {};
    const Slot slot = condition.subject.slot;
    if (sources_.assumed(measure, slot)) return assumption(measure, condition.subject, condition.threshold);

    const std::int32_t least = units(measure, slot, condition.threshold);
    if (measure == Measure::has || measure == Measure::installed) {
        const ItemCells& cells = model_.items[item(condition.subject)];
        if (measure == Measure::has) return Test::at_least(cells.carried, least, cells.installed);
        return cells.installed == zero_cell ? Test::never() : Test::at_least(cells.installed);
    }
    const Cell cell = tally(measure, slot);
    model_.meanings[cell].ceiling = std::max(model_.meanings[cell].ceiling, least);
    return Test::at_least(cell, least);
}

void Layout::raise(std::vector<Lot>& lots, Measure measure, Slot slot, const Amount& amount) {
    const auto found = tallies_.find({measure, slot});
    if (found == tallies_.end() || amount.is_zero()) return;
    lots.push_back({found->second, count(units(measure, slot, amount))});
}

void Layout::charge(Move& move, const Sum& price) {
    const Slot slot = price.currency.slot;
    if (price.amount.is_zero()) return;
    if (sources_.assumed(Measure::balance, slot)) {
        move.test.parts.push_back(assumption(Measure::balance, price.currency, price.amount));
        if (const auto spent = highest_assumption(Measure::spent, slot, price.amount)) move.gives.push_back({*spent});
    } else {
        raise(move.takes, Measure::balance, slot, price.amount);
        raise(move.gives, Measure::spent, slot, price.amount);
    }
}

std::optional<Cell> Layout::highest_assumption(Measure measure, Slot slot, const Amount& level) const {
    auto entry = assumptions_.upper_bound({measure, slot, level});
    if (entry == assumptions_.begin()) return std::nullopt;
    --entry;
    const bool is_alike = std::get<0>(entry->first) == measure && std::get<1>(entry->first) == slot;
    return is_alike ? std::optional(entry->second) : std::nullopt;
}

std::vector<Goal> Layout::implications() const {
    std::vector<Goal> links;
    for (auto entry = assumptions_.rbegin(); entry != assumptions_.rend(); ++entry) {
        const auto& [measure, slot, level] = entry->first;
        const auto lower = std::next(entry);
        if (lower != assumptions_.rend() && std::get<0>(lower->first) == measure && std::get<1>(lower->first) == slot) {
            links.push_back({lower->second, Test::at_least(entry->second)});
        }
        if (measure != Measure::balance && measure != Measure::spent) continue;
        if (const auto earned = highest_assumption(Measure::earned, slot, level - rules_.currency(slot)->start)) {
            links.push_back({*earned, Test::at_least(entry->second)});
        }
    }
    return links;
}

std::int32_t Layout::item(const Ref& ref) const {
    return static_cast<std::int32_t>(rules_.item(ref.slot) - rules_.items.data());
}

std::int32_t Layout::place(const Ref& ref) const {
    return static_cast<std::int32_t>(rules_.place(ref.slot) - rules_.places.data());
}

}  // namespace waymark::detail::journey
