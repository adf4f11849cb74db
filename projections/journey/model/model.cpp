#include "projections/journey/model/model.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"
#include "projections/journey/model/sources.hpp"

namespace waymark::detail::journey {

namespace {

using Role = VariableInfo::Role;

std::int32_t capped(std::int64_t count) { return static_cast<std::int32_t>(std::min<std::int64_t>(count, var_limit)); }

std::int32_t read_var(const Model& model, const VariableInfo& info, const State& state) {
    switch (info.role) {
        case Role::fixed:
        case Role::got: return 0;
        case Role::carried: return capped(state.carried[info.ordinal]);
        case Role::installed: return state.installed[info.ordinal];
        case Role::pile: return capped(state.lying(model.rules->places[info.place].self.ordinal, info.ordinal));
        case Role::used: return state.used[info.ordinal];
        case Role::assumed: {
            return !info.starts_unmade && is_so(info, state) ? 1 : 0;
        }
        case Role::balance:
        case Role::monotone: break;
    }
    const Amount now = std::max(level(state, info.measure, info.ordinal).value_or(0) - info.base.value_or(0), Amount());
    if (now >= info.amount * info.ceiling) return info.ceiling;
    Amount units = (now / info.amount).floor();
    if (units * info.amount > now) units -= 1;  // The division rounded up to a whole number.
    return capped(units.to_integer().value_or(0));
}

/// Whether a currency is a whole number of units from its variable's base.
bool is_on_scale(const VariableInfo& info, const State& state) {
    if (!info.base) return true;
    const Amount above = level(state, info.measure, info.ordinal).value_or(0) - *info.base;
    return above >= 0 && (above / info.amount).floor() * info.amount == above;
}

bool has_variables_for_piles(const Model& model, const State& state) {
    const BoundRules& rules = *model.rules;
    return std::ranges::all_of(state.piles, [&](const auto& pile) {
        const PlaceRule* place = rules.place(pile.first.first);
        const ItemRule* item = rules.item(pile.first.second);
        if (pile.second.count == 0 || place == nullptr || item == nullptr) return true;
        return model.sites[place - rules.places.data()].piles[item - rules.items.data()] != zero_var;
    });
}

}  // namespace

bool is_so(const VariableInfo& assumed, const State& state) {
    if (assumed.condition) return holds(state, *assumed.condition);
    return assumed.trigger == nullptr &&
           compares(level(state, assumed.measure, assumed.ordinal), Compare::at_least, assumed.amount);
}

std::int64_t Move::net(Variable var) const {
    std::int64_t sum = 0;
    for (const Delta& delta : gives) sum += delta.var == var ? delta.count : 0;
    for (const Delta& delta : takes) sum -= delta.var == var ? delta.count : 0;
    return sum;
}

Predicate Move::precondition() const {
    Predicate all = Predicate::all({predicate});
    if (from != nowhere) all.parts.push_back(Predicate::at(from));
    for (const Delta& delta : takes) all.parts.push_back(Predicate::at_least(delta.var, delta.count));
    return all;
}

std::vector<Delta> Goal::gains() const {
    std::vector<Delta> all{{var}};
    for (const Variable unlocked : unlocks) all.push_back({unlocked});
    all.insert(all.end(), gives.begin(), gives.end());
    return all;
}

Move Goal::as_move() const { return {.verb = Verb::use, .predicate = predicate, .gives = gains()}; }

std::optional<Values> Model::read(const State& state) const {
    if (state.rules != rules || !has_variables_for_piles(*this, state)) return std::nullopt;
    if (flowing != flowing_currencies(state)) return std::nullopt;
    if (flags_listed && *flags_listed != state.flags.size()) return std::nullopt;
    if (exact && !std::ranges::all_of(variables, [&](auto& info) { return is_on_scale(info, state); }))
        return std::nullopt;
    Values values(variables.size());
    std::int64_t load = 0;
    for (Variable var = 0; var < values.size(); ++var) {
        values[var] = read_var(*this, variables[var], state);
        if (variables[var].role == Role::carried) load += values[var];
    }
    if (capacity) values[load_var] = capped(load);
    if (const PlaceRule* place = rules->place(state.place)) {
        values[place_var] = static_cast<std::int32_t>(place - rules->places.data());
    }
    return project(std::move(values));
}

Values Model::project(Values values) const {
    values[target_var] = values[avoid_var] = 0;
    for (const Variable var : forgotten) values[var] = 0;
    settle(values);
    return values;
}

bool Model::allows(const Values& values, const Move& move) const {
    if (!move.is_supplied(values)) return false;
    for (const Variable var : move.absent) {
        if (values[var] != 0) return false;
    }
    if (move.load > 0 && values[load_var] + move.load > *capacity) return false;
    if (!move.predicate.holds(values)) return false;
    if (move.verb != Verb::go) return true;
    const auto open = [&](const Predicate& route) { return route.holds(values); };
    return move.subject != values[place_var] && !(move.unnamed_route && std::ranges::any_of(move.earlier_routes, open));
}

bool Model::offers_and_allows(const Values& values, const Move& move) const {
    const std::int32_t here = values[place_var];
    if (!move.enabled || (move.from != nowhere && move.from != here)) return false;
    if (move.verb == Verb::go && move.route < 0 && sites[here].region != sites[move.subject].region) return false;
    return allows(values, move);
}

bool Model::offers_and_allows(const Values& values, PlanStep step) const {
    const Move& move = moves[step.move];
    if (!offers_and_allows(values, move)) return false;
    if (step.times == 1) return true;
    bool is_steady = true;
    if (!move.predicate.is_monotone())
        move.predicate.each_threshold([&](const Predicate& leaf) { is_steady &= move.net(leaf.var) == 0; });
    Values least = values;
    for (const Delta& delta : move.takes) {
        const std::int64_t last = values[delta.var] + move.net(delta.var) * (step.times - 1);
        if (last < delta.count) return false;
        least[delta.var] = std::min(values[delta.var], capped(last));
    }
    const auto overflows = [&](const Delta& delta) {
        return variables[delta.var].ceiling == var_limit &&
               values[delta.var] + move.net(delta.var) * step.times >= var_limit;
    };
    const bool has_room = move.load <= 0 || values[load_var] + std::int64_t{move.load} * step.times <= *capacity;
    return is_steady && has_room && std::ranges::none_of(move.gives, overflows) && move.predicate.holds(least);
}

bool Model::fits_capacity(const Move& move) const {
    if (!capacity) return true;
    std::int64_t load = std::max(move.load, 0);
    for (const Delta& delta : move.takes) {
        if (variables[delta.var].role == Role::carried) load += delta.count;
    }
    return load <= *capacity;
}

void Model::apply(Values& values, const Move& move, std::int32_t times) const {
    const auto change = [&](Variable var, std::int64_t by) {
        values[var] =
            static_cast<std::int32_t>(std::clamp<std::int64_t>(values[var] + by, -var_limit, variables[var].ceiling));
    };
    if (times == 1) {
        for (const Delta& delta : move.takes) values[delta.var] -= delta.count;
        for (const Delta& delta : move.gives) change(delta.var, delta.count);
    } else {
        for (const Delta& delta : move.takes) change(delta.var, std::min<std::int64_t>(move.net(delta.var), 0) * times);
        for (const Delta& delta : move.gives) change(delta.var, std::max<std::int64_t>(move.net(delta.var), 0) * times);
    }
    for (const Variable var : move.clears) values[var] = 0;
    change(load_var, std::int64_t{move.load} * times);
    if (move.verb == Verb::go) values[place_var] = move.subject;
}

void Model::make(Values& values, const Move& move, std::int32_t times) const {
    apply(values, move, times);
    settle(values);
}

Values Model::after(Values values, const Plan& plan) const {
    for (const PlanStep step : plan) make(values, step);
    return values;
}

void Model::complete(Values& values, const Goal& goal) const {
    values[goal.var] = 1;
    for (const Variable var : goal.unlocks) values[var] = 1;
    for (const Delta& delta : goal.gives)
        values[delta.var] = std::min(values[delta.var] + delta.count, variables[delta.var].ceiling);
}

void Model::settle(Values& values) const {
    for (bool changed = true; std::exchange(changed, false);) {
        for (const Goal& goal : goals) {
            if (values[goal.var] != 0 || !goal.predicate.holds(values)) continue;
            complete(values, goal);
            changed = true;
            if (!monotone) break;
        }
    }
}

bool Model::is_settled(const Values& values) const {
    return std::ranges::none_of(
        goals, [&](const Goal& goal) { return values[goal.var] == 0 && goal.predicate.holds(values); });
}

void Model::assume_all(Values& values) const {
    for (const MoveId id : anywhere) {
        if (moves[id].is_assumption()) make(values, moves[id]);
    }
}

bool Model::makes_progress(const Values& values, const Move& move) const {
    return std::ranges::any_of(move.gives, [&](const Delta& delta) {
        return variables[delta.var].only_rises() && values[delta.var] < variables[delta.var].ceiling;
    });
}

bool Model::reads_assumption(const Predicate& predicate) const {
    return predicate.any_threshold([&](const Predicate& leaf) { return variables[leaf.var].role == Role::assumed; });
}

bool Model::lasts(const Predicate& predicate) const {
    bool lasting = !predicate.reads_place() && predicate.is_monotone();
    predicate.each_threshold(
        [&](const Predicate& leaf) { lasting &= variables[leaf.var].only_rises() && !variables[leaf.var].is_cleared; });
    return lasting;
}

bool Model::more_is_better() const {
    return std::ranges::none_of(moves, [&](const Move& move) {
        const auto is_knowledge = [&](const Delta& delta) { return variables[delta.var].measure == Measure::knows; };
        return move.enabled && move.unnamed_route && !move.earlier_routes.empty() &&
               std::ranges::any_of(move.gives, is_knowledge);
    });
}

bool Model::is_out_of_range(const Values& values) const {
    for (Variable var = fixed_variables; var < values.size(); ++var) {
        if (is_out_of_range(values, var)) return true;
    }
    return false;
}

void Model::replace_parts(const std::function<bool(const Predicate&)>& is_it, const Predicate& by) {
    const std::function<void(Predicate&)> replace = [&](Predicate& predicate) {
        if (is_it(predicate)) predicate = by;
        if (predicate.form != Predicate::Form::weighted) std::ranges::for_each(predicate.parts, replace);
    };
    for (Move& move : moves) {
        replace(move.predicate);
        std::ranges::for_each(move.earlier_routes, replace);
    }
    for (Site& site : sites) replace(site.entry);
    for (Goal& goal : goals) replace(goal.predicate);
    classify();
}

void Model::classify() {
    monotone = std::ranges::none_of(moves, [](const Move& move) { return move.enabled && !move.clears.empty(); }) &&
               std::ranges::all_of(goals, [](const Goal& goal) { return goal.gives.empty(); }) &&
               std::ranges::none_of(variables, &VariableInfo::is_debt);
    each_predicate([&](const Predicate& predicate) {
        monotone = monotone && predicate.is_monotone();
        predicate.each_threshold([&](const Predicate& leaf) { monotone &= variables[leaf.var].role != Role::pile; });
    });
}

void Model::drop_disabled() {
    const auto disabled = [&](MoveId id) { return !moves[id].enabled; };
    std::erase_if(anywhere, disabled);
    for (Site& site : sites) {
        std::erase_if(site.go_moves, disabled);
        std::erase_if(site.local_moves, disabled);
    }
}

}  // namespace waymark::detail::journey
