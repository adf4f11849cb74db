#include "projections/journey/softlocks/falsify.hpp"

#include <algorithm>

namespace waymark::detail::journey {
namespace {

/// Leaving a conjunct out only makes the cases wider, so that is done where there would be too many.
Cases both_of(const Cases& one, const Cases& other) {
    constexpr std::size_t most_cases = 64;
    if (one.size() > 1 && one.size() * other.size() > most_cases) return one;
    Cases product;
    for (const Limits& left : one) {
        for (const Limits& right : other) product.push_back(merged(left, right));
    }
    return product;
}

}  // namespace

Limits merged(const Limits& one, const Limits& other) {
    Limits all;
    std::ranges::set_union(one, other, std::back_inserter(all));
    return all;
}

Values stripped(const Dominance& dominance, const Values& start, Values values, const Limits& limits) {
    const Model& model = dominance.model();
    for (const Limit& limit : limits) {
        if (dominance.is_door(limit.var)) values[limit.var] = 1;
        if (limit.var == place_var || dominance.is_sensitive(limit.var)) continue;
        for (MoveId id = 0; id < model.moves.size(); ++id) {
            const Move& move = model.moves[id];
            if (!dominance.is_calm(id) || (move.verb != Verb::take && move.absent.empty())) continue;
            const Variable source = move.verb == Verb::take ? move.takes.front().var : move.absent.front();
            if (source != limit.var && move.net(limit.var) <= 0) continue;
            const std::int32_t times = std::abs(values[source] - start[source]);
            for (const Delta& delta : move.gives)
                values[delta.var] = std::max(values[delta.var] - delta.count * times, start[delta.var]);
            values[source] = start[source];
        }
        values[limit.var] = start[limit.var];
    }
    return values;
}

Cases Falsifier::falsify(const Predicate& predicate) {
    using Form = Predicate::Form;
    if (predicate.form == Form::none) return {Limits{{predicate.parts.front().var, 1, 1}}};
    const bool is_count = predicate.form == Form::count || predicate.number > 1;
    if (is_count && !predicate.holds(now_)) return {Limits{}};
    if (predicate.holds(start_)) return {};
    if (predicate.form == Form::at_least) {
        if (predicate.number > 1) return lack_a_source(predicate.var, predicate.number);
        Cases cases{Limits{{predicate.var, 0, 0}}};
        for (const Goal& goal : model_.goals) {
            if (goal.var == predicate.var || std::ranges::count(goal.unlocks, predicate.var) > 0)
                cases = both_of(cases, falsify(goal));
        }
        return cases;
    }
    Cases cases;
    if (predicate.form == Form::any) cases.emplace_back();
    for (const Predicate& part : predicate.parts) {
        if (is_count && !part.holds(now_)) continue;
        const Cases own = falsify(part);
        if (predicate.form != Form::any) {
            cases.insert(cases.end(), own.begin(), own.end());
        } else if (part.holds(now_) || own.size() * cases.size() <= 2) {
            cases = both_of(cases, own);
        }
    }
    return cases;
}

Cases Falsifier::falsify(const Goal& goal) {
    if (std::ranges::count(visiting_, &goal) > 0) return {Limits{}};
    if (!goal.predicate.reads_place()) {
        visiting_.push_back(&goal);
        Cases cases = falsify(goal.predicate);
        visiting_.pop_back();
        return cases;
    }
    // A goal that is an asset reads either the place or variables.
    Limits unvisited;
    Values there = now_;
    for (std::int32_t place = 0; place < std::ssize(model_.sites); ++place) {
        there[place_var] = place;
        if (goal.predicate.holds(there)) unvisited.push_back({place_var, place, place});
    }
    return {unvisited};
}

Cases Falsifier::lack_a_source(Variable var, std::int32_t count) const {
    Cases cases;
    std::int64_t missing = count - start_[var];
    for (const Move& move : model_.moves) {
        const std::int64_t gain = move.enabled && missing > 0 ? move.net(var) : 0;
        if (gain <= 0 || (move.verb != Verb::take && move.absent.empty())) continue;
        const Variable source = move.verb == Verb::take ? move.takes.front().var : move.absent.front();
        const Limits unspent{move.verb == Verb::take ? Limit{source, now_[source] + 1, var_limit}
                                                     : Limit{source, 0, 0}};
        if (now_[source] == start_[source] || std::ranges::count(cases, unspent) > 0) continue;
        cases.push_back(unspent);
        missing -= gain * std::abs(now_[source] - start_[source]);
    }
    if (missing > 0) cases.emplace_back();
    return cases;
}

}  // namespace waymark::detail::journey
