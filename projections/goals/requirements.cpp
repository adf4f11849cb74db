#include "projections/goals/requirements.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "events/amount_parts.hpp"
#include "projections/goals/conditions.hpp"
#include "projections/goals/forecast.hpp"
#include "projections/rules/refs.hpp"

namespace waymark {
namespace detail {
namespace {

template <class Things, class Text>
std::string joined_texts(const Things& things, std::string_view between, const Text& text) {
    std::string all;
    for (const auto& thing : things) all.append(all.empty() ? "" : between).append(text(thing));
    return all;
}

std::string comparison_text(Compare comparison) {
    std::string text(name_of(comparison));
    std::ranges::replace(text, '_', ' ');
    return text;
}

std::string_view unit_of(Measure measure) { return measure == Measure::time ? "s" : ""; }

Amount in_units(Measure measure, const Amount& number) { return measure == Measure::time ? number.scaled(-3) : number; }

std::string number_text(Measure measure, const Amount& number) {
    return in_units(measure, number).to_string().append(unit_of(measure));
}

std::string leaf_text(Measure measure, const std::string& id, const std::string& place, const std::string& since) {
    const std::string what(name_of(measure));
    const bool id_leads = has_trait(measure, MeasureInfo::id_leads);
    const std::string text = id.empty() ? what : id_leads ? id + " " + what : what + " " + id;
    return text + (place.empty() ? "" : " in " + place) + (since.empty() ? "" : " since " + since);
}

std::string bound_quantity_text(const Bound& bound) {
    if (bound.quantity.empty()) return {};
    return (bound.amount == 1 ? "" : bound.amount.to_string() + " x ") + quantity_text(bound.quantity.front());
}

std::string bounds_text(Measure measure, const std::vector<Bound>& bounds) {
    return joined_texts(bounds, " and ", [&](const Bound& bound) {
        return comparison_text(bound.comparison) + " " +
               (bound.quantity.empty() ? number_text(measure, bound.amount) : bound_quantity_text(bound));
    });
}

Figure current_of(const Requirement& one, std::string_view absent = "unset") {
    const auto amount = one.has_value ? std::optional(in_units(one.measure, one.current)) : std::nullopt;
    return {one, std::nullopt, amount, unit_of(one.measure), absent};
}

Figure limit_of(const Requirement& one, std::size_t limit, const std::optional<Amount>& amount) {
    return {one, limit, amount ? in_units(one.measure, *amount) : amount, unit_of(one.measure), "unset"};
}

std::string parts_text(const Requirement& one, const Spell& spell) {
    const auto text = [&](const Requirement& part) { return requirement_text(part, spell); };
    return " (" + joined_texts(one.parts, "; ", text) + ")";
}

/// With the values of its parts.
std::string subject_text(const Requirement& one, const Spell& spell) {
    if (one.measure == Measure::of) return "of" + parts_text(one, spell);
    if (one.measure != Measure::sum) return leaf_text(one.measure, one.id, one.detail, one.since);
    const auto term = [&](const Requirement& part) {
        const std::string subject = subject_text(part, spell);
        return subject + " " + spell(current_of(part));
    };
    return "sum (" + joined_texts(one.parts, " + ", term) + ")";
}

std::string limits_text(const Requirement& one, const Spell& spell) {
    std::size_t index = 0;
    return joined_texts(one.limits, " and ", [&](const Limit& limit) {
        return comparison_text(limit.comparison) + " " + spell(limit_of(one, index++, limit.amount)) +
               (limit.quantity.empty() ? "" : " (" + limit.quantity + ")");
    });
}

template <class Field>
double mean_of(const std::vector<Requirement>& parts, Field field) {
    double sum = 0;
    for (const Requirement& part : parts) sum += part.*field;
    return parts.empty() ? 1 : sum / static_cast<double>(parts.size());
}

/// Only for a bar, so a double will do.
double magnitude(const Amount& amount) {
    const auto exponent = AmountParts::exponent(amount);
    return std::log10(static_cast<double>(AmountParts::coefficient(amount))) + static_cast<double>(exponent);
}

void set_fractions(Requirement& result) {
    const bool is_under = is_lower_bound(result.comparison) || result.current < result.needed;
    const Amount& small = is_under ? result.current : result.needed;
    const Amount& large = is_under ? result.needed : result.current;
    if (!result.has_value || large <= 0) return;
    result.fraction = (small / large).to_double();
    const double orders = small > 1 && large > 1 ? magnitude(small) / magnitude(large) : 0;
    result.log_fraction = std::max(result.fraction, std::round(orders * 1e9) / 1e9);
}

std::uint64_t stamped(std::uint64_t stamp, std::int64_t part) {
    return std::rotl((stamp ^ static_cast<std::uint64_t>(part)) * 0x9E37'79B9'7F4A'7C15U, 31);
}

std::uint64_t stamp_of_levels(const State& state, const GoalRule& goal) {
    std::uint64_t stamp = stamped(1, state.goals[goal.self.ordinal] + 2);
    const auto add = [&](const Condition& leaf) {
        const auto now = level(state, leaf);
        stamp = stamped(stamp, now ? AmountParts::coefficient(*now) : 1);
        stamp = stamped(stamp, AmountParts::exponent(now.value_or(0)));
    };
    visit_leaves(goal.conditions, add);
    if (goal.on) {
        for (const Bound& bound : goal.on->bounds) visit_leaves(bound.quantity, add);
    }
    return stamp;
}

std::string shown_name(const State& state, const Condition& quantity) {
    const Ref& subject = quantity.subject;
    const auto kind = measure_table.at(static_cast<std::size_t>(quantity.measure)).subject;
    const Entry* entry = kind ? state.rules->entry(*kind, subject.ordinal, subject.id) : nullptr;
    return entry != nullptr && !entry->name.empty() ? entry->name : subject.id;
}

Requirement measured(const State& state, const Condition& quantity) {
    const auto now = level(state, quantity);
    Requirement result{.measure = quantity.measure,
                       .id = quantity.subject.id,
                       .current = now.value_or(0),
                       .met = now.has_value(),
                       .has_value = now.has_value(),
                       .since = quantity.since.id,
                       .detail = quantity.place.id,
                       .name = shown_name(state, quantity)};
    for (const Condition& part : quantity.parts)
        result.parts.push_back(quantity.measure == Measure::sum ? measured(state, part) : progress(state, part));
    return result;
}

Requirement compared(const State& state, const Condition& condition) {
    Requirement result = measured(state, condition);
    const auto now = result.has_value ? std::optional(result.current) : std::nullopt;
    (void)condition.all_bounds([&](const Bound& bound) {
        const auto amount = limit(state, bound);
        result.limits.push_back(
            {bound.comparison, amount, compares(now, bound.comparison, amount), bound_quantity_text(bound)});
        return true;
    });
    const auto unmet = std::ranges::find(result.limits, false, &Limit::met);
    result.met = unmet == result.limits.end();
    const Limit& shown = result.met ? result.limits.front() : *unmet;
    result.comparison = shown.comparison;
    result.needed = shown.amount.value_or(0);
    if (shown.amount) set_fractions(result);
    return result;
}

Requirement logical(const State& state, const Condition& condition) {
    Requirement result{condition.measure, condition.named, 1};
    result.name = condition.named;
    for (const Entry& named : state.rules->conditions) {
        if (condition.named.empty()) break;
        if (named.self.id == condition.named) result.name = named.shown_name();
    }
    for (const Condition& part : condition.parts) result.parts.push_back(progress(state, part));
    const auto met = std::ranges::count(result.parts, true, &Requirement::met);
    result.current = met;
    if (condition.measure == Measure::all) {
        result.needed = result.parts.size();
        result.fraction = mean_of(result.parts, &Requirement::fraction);
        result.log_fraction = mean_of(result.parts, &Requirement::log_fraction);
    } else if (condition.measure == Measure::negation) {
        result.current = met < std::ssize(result.parts) ? 1 : 0;
    } else {
        for (const Requirement& part : result.parts) {
            result.fraction = std::max(result.fraction, part.fraction);
            result.log_fraction = std::max(result.log_fraction, part.log_fraction);
        }
    }
    result.met = result.current >= result.needed;
    return result;
}

}  // namespace

Requirement progress(const State& state, const Condition& condition) {
    Requirement result = condition.is_logical() ? logical(state, condition) : compared(state, condition);
    // A bar is full only when its requirement is met, however close the doubles are.
    for (double* fraction : {&result.fraction, &result.log_fraction})
        *fraction = result.met ? 1 : std::max(0.0, std::min(0.999999, *fraction));
    return result;
}

Requirement progress(const State& state, const Trigger& trigger) {
    Requirement result{Measure::action, trigger.subject.id, 1};
    result.name = trigger.subject.id;
    result.detail = name_of(trigger.verb);
    for (const Bound& bound : trigger.bounds)
        result.limits.push_back({bound.comparison, limit(state, bound), false, bound_quantity_text(bound)});
    return result;
}

void add_requirements(const State& state, const Conditions& conditions, GoalProgress& result) {
    std::vector<Requirement> first;
    first.reserve(conditions.size());
    for (const Condition& condition : conditions) first.push_back(progress(state, condition));
    result.requirements.insert(result.requirements.begin(), std::make_move_iterator(first.begin()),
                               std::make_move_iterator(first.end()));
    result.fraction = result.completed ? 1 : mean_of(result.requirements, &Requirement::fraction);
    result.log_fraction = result.completed ? 1 : mean_of(result.requirements, &Requirement::log_fraction);
    const bool needs_action = result.requirements.size() > conditions.size();
    result.time_until = result.completed ? 0 : needs_action ? std::nullopt : time_until(state, conditions);
}

GoalProgress progress(const State& state, const GoalRule& goal) {
    GoalProgress result{goal.self.id, goal.shown_name(), state.goals[goal.self.ordinal] != 0};
    result.data = goal.data;
    result.description = goal.description;
    result.icon = goal.icon;
    result.hidden = goal.hidden;
    if (goal.on) result.requirements.push_back(progress(state, *goal.on));
    add_requirements(state, goal.conditions, result);
    return result;
}

std::uint64_t progress_stamp(const State& state, const GoalRule& goal) {
    return state.goals[goal.self.ordinal] != 0 ? 0 : stamp_of_levels(state, goal);
}

std::uint64_t full_progress_stamp(const State& state, const GoalRule& goal) {
    const std::uint64_t stamp = stamp_of_levels(state, goal);
    if (state.rates.empty() || state.goals[goal.self.ordinal] != 0) return stamp;
    return stamped(stamp, time_until(state, goal.conditions).value_or(-1));
}

std::string quantity_text(const Condition& quantity) {
    if (quantity.measure == Measure::sum) return "(" + joined_texts(quantity.parts, " + ", quantity_text) + ")";
    if (quantity.measure == Measure::of) return "of (" + joined_texts(quantity.parts, "; ", condition_text) + ")";
    return leaf_text(quantity.measure, quantity.subject.id, quantity.place.id, quantity.since.id);
}

std::string condition_text(const Condition& condition) {
    if (!condition.named.empty()) return "condition " + condition.named;
    if (condition.is_logical()) {
        return std::string(name_of(condition.measure)) + (condition.measure == Measure::negation ? " (" : " of (") +
               joined_texts(condition.parts, "; ", condition_text) + ")";
    }
    if (is_yes_or_no(condition.measure)) return quantity_text(condition);
    const std::vector<Bound> plain{{Compare::at_least, condition.threshold}};
    return quantity_text(condition) + " " +
           bounds_text(condition.measure, condition.bounds.empty() ? plain : condition.bounds);
}

std::string trigger_text(const Trigger& trigger) {
    return std::string(name_of(trigger.verb)) + (trigger.subject.id.empty() ? "" : " " + trigger.subject.id) +
           (trigger.bounds.empty() ? "" : " " + bounds_text(Measure::action, trigger.bounds));
}

std::string requirement_text(const Requirement& one, const Spell& spell, bool parts) {
    const Measure measure = one.measure;
    if (measure == Measure::action) {
        return "on " + one.detail + (one.id.empty() ? "" : " " + one.id) +
               (one.limits.empty() ? "" : " " + limits_text(one, spell));
    }
    if (measure == Measure::negation) return (one.id.empty() ? "not" : "condition " + one.id) + parts_text(one, spell);
    if (measure == Measure::any || measure == Measure::all) {
        const std::string list = std::string(name_of(measure)) + " of";
        if (!parts) return one.id.empty() ? list : "condition " + one.id + ": " + list;
        return (one.id.empty() ? list : "condition " + one.id) + parts_text(one, spell);
    }
    std::string text = measure == Measure::of && !parts ? "of these" : subject_text(one, spell);
    const bool is_plain = one.limits.empty() || (one.limits.size() == 1 && one.comparison == Compare::at_least &&
                                                 one.limits.front().quantity.empty());
    if (!is_plain) {
        text += " " + spell(current_of(one));
        return text + ", to be " + limits_text(one, spell);
    }
    if (is_yes_or_no(measure) || (has_trait(measure, MeasureInfo::one_by_default) && one.needed == 1)) return text;
    // A missing value reads as 0, unless that would seem to meet the threshold.
    text += " " + spell(current_of(one, measure == Measure::value && one.needed > 0 ? "0" : "unset,"));
    return text + " of " + spell(limit_of(one, 0, one.needed));
}

}  // namespace detail

std::string Requirement::to_string() const { return detail::requirement_text(*this, &detail::Figure::to_string); }

}  // namespace waymark
