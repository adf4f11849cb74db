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

bool Predicate::holds_between(const Values& least, const Values& most, bool surely) const {
    const auto is_met = [&](const Predicate& part) { return part.holds_between(least, most, surely); };
    switch (form) {
        case Form::at_least: return holds(surely ? least : most);
        case Form::at: return most[place_var] == nowhere ? !surely : most[place_var] == number;
        case Form::all: return std::ranges::all_of(parts, is_met);
        case Form::any: return std::ranges::any_of(parts, is_met);
        case Form::none: return !parts.front().holds_between(least, most, !surely);
        case Form::count: return std::ranges::count_if(parts, is_met) >= number;
        case Form::weighted: break;
    }
    return holds(most);
}

bool Predicate::may_hold_at(const std::vector<std::uint8_t>& places) const {
    const auto can_hold = [&](const Predicate& part) { return part.may_hold_at(places); };
    if (form == Form::at) return places[number] != 0;
    if (form == Form::any) return std::ranges::any_of(parts, can_hold);
    return form != Form::all || std::ranges::all_of(parts, can_hold);
}

void Predicate::each_read(const std::function<void(Variable, Sign)>& visit, Sign sign) const {
    if (form == Form::weighted) sign = Sign::either;
    if (form == Form::none && sign != Sign::either) sign = sign == Sign::more ? Sign::less : Sign::more;
    for (const Variable read : {var, other}) {
        if (read != zero_var) visit(read, sign);
    }
    for (const Predicate& part : parts) part.each_read(visit, sign);
}

bool Predicate::is_monotone() const {
    const bool rises = form == Form::at_least || form == Form::at || form == Form::all || form == Form::any;
    return rises && std::ranges::all_of(parts, &Predicate::is_monotone);
}

}  // namespace waymark::detail::journey
