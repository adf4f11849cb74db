#include <algorithm>

#include "projections/journey/model/model.hpp"

namespace waymark::detail::journey {

namespace {

/// Cone-of-influence reduction: marks the variables that moves read, and those of the goals that lead to them.
Marks variables_read(const Model& model) {
    Marks read(model.variables.size());
    const auto mark = [&](const Predicate& predicate) {
        predicate.each_threshold([&](const Predicate& leaf) { read[leaf.var] = read[leaf.other] = 1; });
    };
    for (Variable var = 0; var < read.size(); ++var) {
        const VariableInfo& info = model.variables[var];
        read[var] =
            var < fixed_variables || var == model.win || !info.only_rises() || info.role == VariableInfo::Role::used;
    }
    for (const Move& move : model.moves) {
        if (!move.enabled) continue;
        mark(move.predicate);
        for (const Predicate& route : move.earlier_routes) mark(route);
    }
    Marks followed(model.goals.size());
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t index = followed.size(); index-- > 0;) {
            const Goal& goal = model.goals[index];
            const auto is_read = [&](Variable var) { return read[var] != 0; };
            const bool matters = is_read(goal.var) || std::ranges::any_of(goal.unlocks, is_read) ||
                                 std::ranges::any_of(goal.gives, is_read, &Delta::var);
            if (followed[index] != 0 || !matters) continue;
            followed[index] = read[goal.var] = 1;
            mark(goal.predicate);
            changed = true;
        }
    }
    return read;
}

}  // namespace

Model Model::focused(const Objective& objective) const {
    Model result = *this;
    result.only_wins = !objective.target && !objective.avoid;
    result.goals.push_back({target_var, objective.target.value_or(Predicate::at_least(win))});
    if (objective.avoid) result.goals.push_back({avoid_var, *objective.avoid});
    for (const MoveId id : objective.banned) result.moves[id].enabled = false;

    if (result.only_wins && !monotone) {
        const Predicate before_the_win = Predicate::unless(Predicate::at_least(win));
        result.replace_parts([&](const Predicate& part) { return part == before_the_win; }, {});
    }

    const Marks read = variables_read(result);
    const auto unread = [&](Variable var) { return read[var] == 0; };
    std::erase_if(result.goals, [&](const Goal& goal) { return unread(goal.var); });
    const auto is_idle = [&](const Delta& delta) { return unread(delta.var); };
    for (Goal& goal : result.goals) {
        std::erase_if(goal.unlocks, unread);
        std::erase_if(goal.gives, is_idle);
    }
    for (Move& move : result.moves) {
        std::erase_if(move.gives, is_idle);
        std::erase_if(move.clears, unread);
        if (move.is_assumption() && unread(static_cast<Variable>(move.subject))) move.enabled = false;
    }
    for (Variable var = 0; var < read.size(); ++var) {
        if (unread(var)) result.forgotten.push_back(var);
    }
    result.drop_disabled();
    result.classify();
    return result;
}

}  // namespace waymark::detail::journey
