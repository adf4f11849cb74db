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

std::optional<Amount> stat_level(const State& state, Ordinal stat, Ordinal since) {
    const auto noted = since == no_ordinal ? state.stats[stat] : state.counts.value(Measure::stat, stat, since);
    if (noted == Count::unknown) return std::nullopt;
    return !noted && stat < state.stat_infos.size() && state.stat_infos[stat].starts_at_zero ? Amount() : noted;
}

std::optional<Amount> if_valid(const Amount& amount) { return amount.valid() ? std::optional(amount) : std::nullopt; }

std::optional<Amount> family_level(const State& state, const Condition& family) {
    if (family.subject.ordinal >= state.members.size()) return std::nullopt;
    const Subtotal total = state.family_total(family.subject.ordinal, family.since.ordinal);
    return family.measure == Measure::flags ? Amount(total.held) : if_valid(total.sum);
}

std::optional<Amount> sum_level(const State& state, const Conditions& parts) {
    Amount sum;
    for (const Condition& part : parts) {
        const auto term = level(state, part);
        if (!term) return std::nullopt;
        sum += *term;
    }
    return if_valid(sum);
}

}  // namespace

std::optional<Amount> level(const State& state, Measure measure, Ordinal ordinal) {
    switch (measure) {
        case Measure::balance: return state.currencies[ordinal].balance;
        case Measure::earned: return state.currencies[ordinal].earned;
        case Measure::spent: return state.currencies[ordinal].spent;
        case Measure::owned: return state.generators[ordinal].owned;
        case Measure::purchased: return state.generators[ordinal].purchased_count;
        case Measure::value: return state.values[ordinal].number;
        case Measure::stat: return stat_level(state, ordinal, no_ordinal);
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

std::optional<Amount> level(const State& state, const Condition& quantity) {
    const Ordinal subject = quantity.subject.ordinal;
    const Ordinal since = quantity.since.ordinal;
    switch (quantity.measure) {
        case Measure::flags: return family_level(state, quantity);
        case Measure::stat:
            return quantity.is_family() ? family_level(state, quantity) : stat_level(state, subject, since);
        case Measure::time: return if_valid(state.time - state.counts.value(Measure::time, 0, since).value_or(0));
        case Measure::lying: return state.lying(quantity.place.ordinal, subject);
        case Measure::sum: return sum_level(state, quantity.parts);
        case Measure::of:
            return std::ranges::count_if(quantity.parts, [&](const Condition& part) { return holds(state, part); });
        case Measure::earned:
        case Measure::spent:
        case Measure::purchased:
            if (since == no_ordinal) break;
            [[fallthrough]];
        case Measure::resets: return if_valid(state.counts.value(quantity.measure, subject, since).value_or(0));
        default: break;
    }
    return level(state, quantity.measure, subject);
}

std::optional<Amount> limit(const State& state, const Bound& bound) {
    if (bound.quantity.empty()) return bound.amount;
    const auto other = level(state, bound.quantity.front());
    return other ? if_valid(*other * bound.amount) : std::nullopt;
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

bool holds(const State& state, const Condition& condition) {
    if (condition.measure == Measure::all) return holds(state, condition.parts);
    if (condition.measure == Measure::negation) return !holds(state, condition.parts);
    if (condition.measure == Measure::any) {
        return std::ranges::any_of(condition.parts, [&](const Condition& part) { return holds(state, part); });
    }
    const auto now = level(state, condition);
    return condition.all_bounds(
        [&](const Bound& bound) { return compares(now, bound.comparison, limit(state, bound)); });
}

bool holds(const State& state, const Conditions& conditions) {
    return std::ranges::all_of(conditions, [&](const Condition& condition) { return holds(state, condition); });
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
