#include "projections/journey/softlocks/counter_abstraction.hpp"

#include <algorithm>

namespace waymark::detail::journey {

CounterAbstraction::CounterAbstraction(const Model& model, const Polarity& polarity, std::int32_t scale)
    : model_(model), polarity_(polarity), bounds_(model.variables.size(), var_limit + 1) {
    std::vector<std::int64_t> needed(bounds_.size());
    Marks endless(bounds_.size());
    model.each_predicate([&](const Predicate& predicate) {
        predicate.each_threshold(
            [&](const Predicate& leaf) { needed[leaf.var] = std::max<std::int64_t>(needed[leaf.var], leaf.number); });
    });
    std::int32_t counted_recipe = -1;
    for (const Move& move : model.moves) {
        if (!move.enabled || move.verb != Verb::use || std::exchange(counted_recipe, move.subject) == move.subject)
            continue;
        for (const Delta& delta : move.takes) needed[delta.var] += delta.count;
        if (!move.absent.empty()) continue;
        for (const Delta& delta : move.gives) endless[delta.var] = 1;
    }
    for (Variable var = 0; var < bounds_.size(); ++var) {
        const VariableInfo& info = model.variables[var];
        const Variable source = info.role == VariableInfo::Role::pile ? model.items[info.item].carried : var;
        const bool is_limited = info.only_rises() || (info.is_held() && model.capacity);
        if (is_limited || endless[source] == 0 || info.is_debt || polarity.is_summed(var)) continue;
        const std::int64_t bound = (std::max(needed[source], needed[var]) + 1) * scale;
        bounds_[var] = static_cast<std::int32_t>(std::clamp<std::int64_t>(bound, 2, var_limit));
        bounded_.push_back(var);
    }
    for (const Goal& goal : model.goals) {
        for (const Delta& delta : goal.gives) rewards_.push_back(delta.var);
    }
}

void CounterAbstraction::cut(Values& values) const {
    for (const Variable var : bounded_) values[var] = std::min(values[var], bounds_[var]);
}

void CounterAbstraction::make(Values& values, const Move& move) const {
    const bool adds_to_unlimited = move.verb == Verb::drop && is_unlimited(values, move.gives.front().var);
    model_.make(values, move);
    for (const Delta& delta : move.takes) values[delta.var] = std::min(values[delta.var], bounds_[delta.var]);
    for (const Delta& delta : move.gives) values[delta.var] = std::min(values[delta.var], bounds_[delta.var]);
    for (const Variable var : rewards_) values[var] = std::min(values[var], bounds_[var]);
    if (adds_to_unlimited) set_unlimited(values, move.gives.front().var);
}

void CounterAbstraction::raise(Values& values) const {
    for (const Variable var : bounded_) {
        if (is_saturated(values, var)) values[var] = var_limit;
    }
}

bool CounterAbstraction::each_case(Values& values, std::span<const Delta> takes,
                                   const std::function<bool(Values&, bool)>& visit, bool least) const {
    while (!takes.empty() && !is_saturated(values, takes.front().var)) takes = takes.subspan(1);
    if (takes.empty()) return visit(values, least);
    const Delta delta = takes.front();
    const bool any = is_unlimited(values, delta.var);
    const std::int32_t bound = bounds_[delta.var];
    for (std::int32_t count = any ? delta.count : bound; count <= bound + delta.count; ++count) {
        Values one = values;
        one[delta.var] = count;
        const bool is_least = least && !any && count == bound && !polarity_.is_watched(delta.var);
        if (!each_case(one, takes.subspan(1), visit, is_least)) return false;
    }
    return true;
}

}  // namespace waymark::detail::journey
