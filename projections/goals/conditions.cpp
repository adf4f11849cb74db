#include "projections/goals/conditions.hpp"

#include <algorithm>

#include "projections/rules/refs.hpp"

namespace waymark {

std::string_view name_of(Measure measure) { return detail::info_of(measure).name; }
std::string_view name_of(Compare comparison) {
    return detail::comparison_names.at(static_cast<std::size_t>(comparison));
}

namespace detail {

namespace {

std::optional<Amount> stat_level(const State& state, Ordinal stat, Ordinal since, GameTime at) {
    const auto noted = since == no_ordinal ? state.stat(stat, at) : state.count(Measure::stat, stat, since, at);
    if (noted == Count::unknown) return std::nullopt;
    return !noted && stat < state.stat_infos.size() && state.stat_infos[stat].starts_at_zero ? Amount() : noted;
}

std::optional<Amount> if_valid(const Amount& amount) { return amount.valid() ? std::optional(amount) : std::nullopt; }

std::optional<Amount> family_level(const State& state, const Condition& family, GameTime at) {
    if (family.subject.ordinal >= state.members.size()) return std::nullopt;
    if (family.measure == Measure::flags) return state.family_total(family.subject.ordinal).held;
    return if_valid(state.family_sum(family.subject.ordinal, family.since.ordinal, at));
}

std::optional<Amount> sum_level(const State& state, const Conditions& parts, GameTime at) {
    Amount sum;
    for (const Condition& part : parts) {
        const auto term = level(state, part, at);
        if (!term) return std::nullopt;
        sum += *term;
    }
    return if_valid(sum);
}

}  // namespace

std::optional<Amount> level(const State& state, Measure measure, Ordinal ordinal, GameTime at) {
    switch (measure) {
        case Measure::balance: return state.currency(ordinal, at).balance;
        case Measure::earned: return state.currency(ordinal, at).earned;
        case Measure::spent: return state.currency(ordinal, at).spent;
        case Measure::owned: return state.generators[ordinal].owned;
        case Measure::purchased: return state.generators[ordinal].purchased_count;
        case Measure::value: return state.values[ordinal].number;
        case Measure::stat: return stat_level(state, ordinal, no_ordinal, at);
        case Measure::flag: return state.flags[ordinal];
        case Measure::knows: return state.knowledge[ordinal];
        case Measure::goal: return state.goals[ordinal];
        case Measure::has: return state.carried[ordinal] + state.installed[ordinal];
        case Measure::installed: return state.installed[ordinal];
        case Measure::at: return state.place == ordinal ? 1 : 0;
        case Measure::visited: return state.visited[ordinal];
        default: return std::nullopt;
    }
}

std::optional<Amount> level(const State& state, const Condition& quantity, GameTime at) {
    const Ordinal subject = quantity.subject.ordinal;
    const Ordinal since = quantity.since.ordinal;
    switch (quantity.measure) {
        case Measure::flags: return family_level(state, quantity, at);
        case Measure::stat:
            return quantity.is_family() ? family_level(state, quantity, at) : stat_level(state, subject, since, at);
        case Measure::time: return if_valid(at - state.counts.value(Measure::time, 0, since).value_or(0));
        case Measure::lying: return state.lying(quantity.place.ordinal, subject);
        case Measure::sum: return sum_level(state, quantity.parts, at);
        case Measure::of:
            return std::ranges::count_if(quantity.parts, [&](const Condition& part) { return holds(state, part, at); });
        case Measure::earned:
        case Measure::spent:
        case Measure::purchased:
            if (since == no_ordinal) break;
            [[fallthrough]];
        case Measure::resets: return if_valid(state.count(quantity.measure, subject, since, at).value_or(0));
        default: break;
    }
    return level(state, quantity.measure, subject, at);
}

std::optional<Amount> limit(const State& state, const Bound& bound, GameTime at) {
    if (bound.quantity.empty()) return bound.amount;
    const auto other = level(state, bound.quantity.front(), at);
    return other ? if_valid(*other * bound.amount) : std::nullopt;
}

std::optional<Amount> cap_of(const State& state, const CurrencyRule& currency) {
    if (currency.conditions.empty()) return currency.max;
    const auto quantity = level(state, currency.conditions.front());
    return quantity ? if_valid(*quantity * currency.max.value_or(1)) : std::nullopt;
}

bool compares(const std::optional<Amount>& level, Compare comparison, const std::optional<Amount>& limit) {
    if (!level || !limit) return false;
    switch (comparison) {
        case Compare::at_least: return *level >= *limit;
        case Compare::above: return *level > *limit;
        case Compare::at_most: return *level <= *limit;
        case Compare::below: return *level < *limit;
        default: return *level == *limit;
    }
}

bool holds(const State& state, const Condition& condition, GameTime at) {
    if (condition.measure == Measure::all) return holds(state, condition.parts, at);
    if (condition.measure == Measure::negation) return !holds(state, condition.parts, at);
    if (condition.measure == Measure::any) {
        return std::ranges::any_of(condition.parts, [&](const Condition& part) { return holds(state, part, at); });
    }
    const auto now = level(state, condition, at);
    return condition.all_bounds(
        [&](const Bound& bound) { return compares(now, bound.comparison, limit(state, bound, at)); });
}

bool holds(const State& state, const Conditions& conditions, GameTime at) {
    return std::ranges::all_of(conditions, [&](const Condition& condition) { return holds(state, condition, at); });
}

bool is_unknown(const State& state, const Condition& leaf) {
    if (leaf.since.ordinal == no_ordinal && leaf.measure != Measure::resets) return false;
    if (leaf.is_family()) return !level(state, leaf);
    const Ordinal subject = leaf.measure == Measure::time ? 0 : leaf.subject.ordinal;
    return state.counts.value(leaf.measure, subject, leaf.since.ordinal) == Count::unknown;
}

const Condition* unknown_quantity(const State& state, const Condition& requirement) {
    const Condition* found = nullptr;
    if (!may_turn_false(requirement)) return found;
    visit_leaves(requirement, [&](const Condition& leaf) {
        if (found == nullptr && is_unknown(state, leaf)) found = &leaf;
    });
    return found;
}

}  // namespace detail
}  // namespace waymark
