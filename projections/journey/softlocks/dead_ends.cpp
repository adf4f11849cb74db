#include "projections/journey/softlocks/dead_ends.hpp"

#include <algorithm>

namespace waymark::detail::journey {

bool DeadEnds::is_dead_end(Values values) {
    counters_.raise(values);
    if (!relaxation_.is_dead_end(values)) return false;
    // Learning costs a run for each variable, so it waits until about as many have been spent without it.
    if (++unlearned_ * 2 > values.size()) learn(std::move(values));
    return true;
}

bool DeadEnds::seems_dead_end(const Values& values) {
    constexpr std::size_t patience = 64;
    constexpr std::size_t one_in = 64;
    if (is_known(values)) return true;
    if (++misses_in_a_row_ > patience && misses_in_a_row_ % one_in != 0) return false;
    if (!is_dead_end(values)) return false;
    misses_in_a_row_ = 0;
    return true;
}

bool DeadEnds::is_known(const Values& values) {
    const auto is_met = [&](const Limit& limit) {
        return values[limit.var] >= limit.least && values[limit.var] <= limit.most;
    };
    const auto found =
        std::ranges::find_if(known_, [&](const auto& limits) { return std::ranges::all_of(limits, is_met); });
    if (found == known_.end()) return false;
    std::rotate(known_.begin(), found, found + 1);
    return true;
}

void DeadEnds::learn(Values values) {
    constexpr std::size_t most_known = 32;
    unlearned_ = 0;
    std::vector<Limit> limits{{place_var, values[place_var], values[place_var]}};
    for (Variable var = fixed_variables; var < values.size(); ++var) {
        if (polarity_.is_negated(var)) {
            limits.push_back({var, values[var], values[var]});
            continue;
        }
        const bool is_spent = model_.variables[var].role == VariableInfo::Role::used;
        const std::int32_t was = std::exchange(values[var], is_spent ? 0 : var_limit);
        if (was == values[var] || relaxation_.is_dead_end(values)) continue;
        values[var] = was;
        limits.push_back({var, is_spent ? was : 0, was});
    }
    if (known_.size() == most_known) known_.pop_back();
    known_.insert(known_.begin(), std::move(limits));
}

}  // namespace waymark::detail::journey
