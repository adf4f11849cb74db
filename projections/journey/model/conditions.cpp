// From conditions to predicates, in negation normal form, so that an assumption is never itself negated.
#include "projections/goals/conditions.hpp"

#include <algorithm>

#include "projections/goals/requirements.hpp"
#include "projections/journey/model/layout.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail::journey {

namespace {

/// Up to so many parts, "k of them" is written out with `any` and `all`, which every reduction understands.
constexpr std::size_t most_written_out = 6;

Predicate some_of(std::int64_t needed, std::vector<Predicate> parts) {
    if (needed <= 0) return {};
    if (needed > std::ssize(parts)) return Predicate::never();
    if (needed == 1) return Predicate::any(std::move(parts));
    if (needed == std::ssize(parts)) return Predicate::all(std::move(parts));
    const auto is_leaf = [](const Predicate& part) {
        return std::ranges::all_of(part.parts, [](auto& one) { return one.parts.empty(); });
    };
    if (parts.size() > most_written_out || !std::ranges::all_of(parts, is_leaf))
        return {Predicate::Form::count, zero_var, zero_var, static_cast<std::int32_t>(needed), std::move(parts)};
    Predicate last = std::move(parts.back());
    parts.pop_back();
    return Predicate::any({Predicate::all({std::move(last), some_of(needed - 1, parts)}), some_of(needed, parts)});
}

/// The least whole number that reaches `limit`, or passes it.
Amount least_whole(const Amount& limit, bool is_strict) { return is_strict ? limit.floor() + 1 : limit.ceil(); }

Predicate joined(bool every, std::vector<Predicate> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    return every ? Predicate::all(std::move(parts)) : Predicate::any(std::move(parts));
}

}  // namespace

Predicate Layout::predicate(const Conditions& conditions) {
    std::vector<Predicate> parts;
    parts.reserve(conditions.size());
    for (const Condition& condition : conditions) parts.push_back(predicate(condition, true));
    return Predicate::all(std::move(parts));
}

Predicate Layout::predicate(const Condition& condition, bool wanted) {
    std::vector<Predicate> parts;
    if (condition.is_logical()) {
        if (condition.measure == Measure::negation) wanted = !wanted;
        for (const Condition& part : condition.parts) parts.push_back(predicate(part, wanted));
        const bool every = (condition.measure != Measure::any) == wanted;
        return every ? Predicate::all(std::move(parts)) : Predicate::any(std::move(parts));
    }
    (void)condition.all_bounds([&](Bound bound) {
        if (bound.comparison == Compare::exactly && bound.quantity.empty()) {
            parts.push_back(within(condition, {Compare::at_least, bound.amount}, wanted));
            bound.comparison = Compare::at_most;
        }
        parts.push_back(within(condition, bound, wanted));
        return true;
    });
    return joined(wanted, std::move(parts));
}

Conditions Layout::members_of(const Condition& family) const {
    Conditions members;
    model_.flags_listed = state_.flags.size();
    for (const Ordinal flag : state_.members[family.subject.ordinal])
        members.push_back({Measure::flag, {state_.names[Kind::flag][flag], flag}});
    return members;
}

bool Layout::is_assumed(const Condition& leaf) const {
    if (leaf.measure != Measure::flags) return sources_.assumed(leaf);
    const Conditions members = members_of(leaf);
    return members.empty() ||
           std::ranges::any_of(members, [&](const Condition& flag) { return sources_.assumed(flag); });
}

Predicate Layout::within(const Condition& condition, const Bound& bound, bool wanted) {
    const bool is_above = is_lower_bound(bound.comparison) == wanted;
    // As a lower bound, which must hold or must not.
    const bool is_strict = bound.comparison == Compare::above || bound.comparison == Compare::at_most;
    const bool is_fixed = bound.quantity.empty();
    if (is_fixed && condition.measure == Measure::of)
        return how_many(condition.parts, bound.amount, is_strict, is_above);
    if (is_fixed && condition.measure == Measure::flags) {
        // The game can set members that the rules never name, but is not taken to if those that they unlock will do.
        const Conditions members = members_of(condition);
        const bool suffice = least_whole(bound.amount, is_strict) <= members.size() || !is_above;
        if (suffice && !std::ranges::all_of(members, [&](const Condition& flag) { return sources_.assumed(flag); }))
            return how_many(members, bound.amount, is_strict, is_above);
        return assumption(condition, bound, wanted);
    }
    const bool is_never_negative =
        condition.measure != Measure::value && condition.measure != Measure::stat &&
        condition.measure != Measure::sum &&
        (condition.measure != Measure::balance || !rules_.currency(condition.subject.ordinal)->debt);
    if (is_fixed && is_never_negative && (is_strict ? bound.amount < 0 : bound.amount <= 0))
        return is_above ? Predicate() : Predicate::never();

    Condition alone = condition;
    alone.bounds = {bound};
    bool assumed = false;
    visit_leaves(alone, [&](const Condition& leaf) { assumed = assumed || is_assumed(leaf); });
    if (assumed) return assumption(condition, bound, wanted);
    if (!is_fixed || condition.measure == Measure::sum) return weighted(condition, bound, wanted);
    Predicate reached = at_least(condition, bound.amount, is_strict);
    return is_above ? reached : Predicate::unless(std::move(reached));
}

Predicate Layout::how_many(const Conditions& parts, const Amount& limit, bool is_strict, bool is_above) {
    const Amount most = parts.size() + 1;
    const std::int64_t least = *std::clamp(least_whole(limit, is_strict), Amount(), most).to_integer();
    std::vector<Predicate> each;
    each.reserve(parts.size());
    for (const Condition& part : parts) each.push_back(predicate(part, is_above));
    return some_of(is_above ? least : std::ssize(parts) - least + 1, std::move(each));
}

Predicate Layout::at_least(const Condition& quantity, const Amount& limit, bool is_strict) {
    const Measure measure = quantity.measure;
    if (measure == Measure::at) return Predicate::at(place(quantity.subject));
    const auto capped_at_limit = [](const Amount& count) {
        return static_cast<std::int32_t>(*std::clamp<Amount>(count, 0, var_limit).to_integer());
    };
    if (measure == Measure::lying) {
        const Variable pile = model_.sites[place(quantity.place)].piles[item(quantity.subject)];
        return pile == zero_var ? Predicate::never()
                                : Predicate::at_least(pile, capped_at_limit(least_whole(limit, is_strict)));
    }
    if (measure == Measure::has || measure == Measure::installed) {
        const ItemVariables& own = model_.items[item(quantity.subject)];
        if (measure == Measure::has)
            return Predicate::at_least(own.carried, capped_at_limit(least_whole(limit, is_strict)), own.installed);
        return own.installed == zero_var ? Predicate::never() : Predicate::at_least(own.installed);
    }
    const Variable var = monotone(measure, quantity.subject.ordinal);
    VariableInfo& info = model_.variables[var];
    const std::int32_t least = capped_at_limit(least_whole((limit - info.base.value_or(0)) / info.amount, is_strict));
    info.ceiling = std::max(info.ceiling, least);
    return least == 0 ? Predicate() : Predicate::at_least(var, least);
}

Predicate Layout::weighted(const Condition& condition, const Bound& bound, bool wanted) {
    Terms terms{
        .weights = {.constant = bound.quantity.empty() ? -bound.amount : Amount(), .comparison = bound.comparison}};
    add_term(condition, 1, terms);
    for (const Condition& other : bound.quantity) add_term(other, -bound.amount, terms);
    Predicate sum{.form = Predicate::Form::weighted,
                  .parts = std::move(terms.parts),
                  .weights = std::make_shared<const Weights>(std::move(terms.weights))};
    return wanted ? sum : Predicate::unless(std::move(sum));
}

void Layout::add_term(const Condition& quantity, const Amount& weight, Terms& terms) {
    const auto add_part = [&](Predicate part, const Amount& worth) {
        terms.parts.push_back(std::move(part));
        terms.weights.of_parts.push_back(worth);
    };
    const Measure measure = quantity.measure;
    if (measure == Measure::sum) {
        for (const Condition& part : quantity.parts) add_term(part, weight, terms);
    } else if (measure == Measure::of || measure == Measure::flags) {
        for (const Condition& part : measure == Measure::of ? quantity.parts : members_of(quantity))
            add_part(predicate(part, true), weight);
    } else if (measure == Measure::has) {
        const ItemVariables& own = model_.items[item(quantity.subject)];
        add_part(Predicate::at_least(own.carried, 0, own.installed), weight);
    } else if (measure == Measure::lying) {
        add_part(Predicate::at_least(model_.sites[place(quantity.place)].piles[item(quantity.subject)], 0), weight);
    } else {
        const Variable var = monotone(measure, quantity.subject.ordinal);
        VariableInfo& info = model_.variables[var];
        info.ceiling = var_limit;
        add_part(Predicate::at_least(var, 0), weight * info.amount);
        terms.weights.constant += weight * info.base.value_or(0);
    }
}

Predicate Layout::assumption(const Condition& quantity, const Bound& bound, bool wanted) {
    const bool is_fixed = bound.quantity.empty();
    const bool is_threshold = wanted && is_fixed && bound.comparison == Compare::at_least &&
                              has_subject(quantity.measure) && info_of(quantity.measure).format == 1 &&
                              quantity.since.id.empty();
    if (is_threshold) return assumption(quantity.measure, quantity.subject, bound.amount);

    Condition assumed = quantity;
    assumed.bounds = {bound};
    if (!wanted) assumed = Condition{.measure = Measure::negation, .parts = {assumed}};
    const auto [entry, fresh] = assumed_conditions_.try_emplace(condition_text(assumed));
    if (!fresh) return Predicate::at_least(entry->second);
    const bool is_above = is_lower_bound(bound.comparison) == wanted;
    const bool may_be_undone = may_turn_false(assumed);
    entry->second = add({.role = VariableInfo::Role::assumed,
                         .measure = quantity.measure,
                         .ceiling = 1,
                         .condition = std::make_shared<const Condition>(std::move(assumed)),
                         .starts_unmade = may_be_undone});
    const bool is_strict = (bound.comparison == Compare::above || bound.comparison == Compare::below) == wanted;
    if (is_fixed)
        sides_[quantity_text(quantity)].push_back({is_above, bound.amount, is_strict, entry->second, !wanted});
    return Predicate::at_least(entry->second);
}

Predicate Layout::assumption(const GoalRule& goal) {
    return Predicate::at_least(add({.role = VariableInfo::Role::assumed,
                                    .measure = Measure::action,
                                    .ceiling = 1,
                                    .id = goal.self.id,
                                    .trigger = &*goal.on}));
}

std::vector<Variable> Layout::opposites(Variable assumed) const {
    std::vector<Variable> found;
    // Stats, time and resets are taken to be whatever is asked of them.
    const Measure measure = model_.variables[assumed].measure;
    if (measure == Measure::stat || !has_trait(measure, MeasureInfo::per_thing) || assumed_conditions_.empty())
        return found;
    for (const auto& [quantity, sides] : sides_) {
        const auto own = std::ranges::find(sides, assumed, &Side::var);
        for (auto other = sides.begin(); own != sides.end() && other != sides.end(); ++other) {
            if (other->is_above == own->is_above) continue;
            const Side& low = own->is_above ? *own : *other;
            const Side& high = own->is_above ? *other : *own;
            if (low.is_strict || high.is_strict ? low.limit >= high.limit : low.limit > high.limit)
                found.push_back(other->var);
        }
    }
    return found;
}

void Layout::add_side_implications(std::vector<Goal>& links) const {
    for (auto [quantity, sides] : sides_) {
        if (std::ranges::none_of(sides,
                                 [&](const Side& side) { return model_.variables[side.var].condition != nullptr; }))
            continue;
        // The most demanding first.
        std::ranges::sort(sides, std::greater{}, [](const Side& side) {
            return std::tuple(side.is_above, side.is_negated, side.is_above ? side.limit : -side.limit, side.is_strict,
                              side.var);
        });
        for (std::size_t next = 1; next < sides.size(); ++next) {
            const Side& stronger = sides[next - 1];
            if (stronger.is_above == sides[next].is_above && stronger.is_negated == sides[next].is_negated)
                links.push_back({sides[next].var, Predicate::at_least(stronger.var)});
        }
    }
}

}  // namespace waymark::detail::journey
