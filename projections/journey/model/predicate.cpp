#include "projections/journey/model/predicate.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"

namespace waymark::detail::journey {

bool Predicate::holds_in_general(const Values& values) const {
    if (form == Form::at) return values[place_var] == number;
    if (form == Form::at_least || form == Form::all) return holds(values);
    if (form != Form::any) return holds_uncommon(values);
    for (const Predicate& part : parts) {
        if (part.holds(values)) return true;
    }
    return false;
}

bool Predicate::holds_uncommon(const Values& values) const {
    if (form != Form::weighted) {
        const auto met = std::ranges::count_if(parts, [&](const Predicate& part) { return part.holds(values); });
        return form == Form::none ? met == 0 : met >= number;
    }
    Amount sum = weights->constant;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Predicate& part = parts[index];
        const bool is_level = part.form == Form::at_least && part.number == 0;
        sum += weights->of_parts[index] * (is_level             ? values[part.var] + values[part.other]
                                           : part.holds(values) ? 1
                                                                : 0);
    }
    return compares(sum, weights->comparison, Amount());
}

void Predicate::each_threshold(Callback<void(const Predicate&)> visit) const {
    if (form == Form::at_least) visit(*this);
    for (const Predicate& part : parts) part.each_threshold(visit);
}

bool Predicate::any_threshold(Callback<bool(const Predicate&)> test) const {
    if (form == Form::at_least) return test(*this);
    return std::ranges::any_of(parts, [&](const Predicate& part) { return part.any_threshold(test); });
}

bool Predicate::is_monotone() const {
    const bool rises = form == Form::at_least || form == Form::at || form == Form::all || form == Form::any;
    return rises && std::ranges::all_of(parts, &Predicate::is_monotone);
}

}  // namespace waymark::detail::journey
