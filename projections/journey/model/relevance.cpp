#include "projections/journey/model/relevance.hpp"

#include <algorithm>

namespace waymark::detail::journey {

Marks renewable_variables(const Model& model, const std::function<bool(MoveId)>& permitted) {
    std::vector<const Move*> waiting;
    for (MoveId id = 0; id < model.moves.size(); ++id) {
        if (model.moves[id].is_repeatable_recipe() && permitted(id)) waiting.push_back(&model.moves[id]);
    }
    Marks renewable(model.variables.size());
    const auto runs = [&](const Move* move) {
        if (std::ranges::any_of(move->takes, [&](const Delta& delta) { return renewable[delta.var] == 0; }))
            return false;
        for (const Delta& delta : move->gives) renewable[delta.var] = 1;
        return true;
    };
    while (std::erase_if(waiting, runs) > 0) {
    }
    return renewable;
}

Relevance::Relevance(const Model& model, const std::function<bool(Variable)>& is_scarce)
    : model_(model), variables_(model.variables.size()), moves_(model.moves.size()) {
    for (Variable var = 0; var < fixed_variables; ++var) mark(var);
    mark(model.win);
    while (std::exchange(grew_, false)) {
        for (const Goal& goal : model.goals) follow(goal);
        for (MoveId id = 0; id < moves_.size(); ++id) follow(id, is_scarce);
    }
}

void Relevance::mark(Variable var) { grew_ |= std::exchange(variables_[model_.owner(var)], 1) == 0; }

void Relevance::mark(const Predicate& predicate) {
    predicate.each_threshold([&](const Predicate& leaf) { mark(leaf.var); });
}

void Relevance::follow(const Goal& goal) {
    const auto is_relevant = [&](Variable var) { return matters(var); };
    if (!matters(goal.var) && std::ranges::none_of(goal.unlocks, is_relevant) &&
        std::ranges::none_of(goal.gives, is_relevant, &Delta::var))
        return;
    mark(goal.var);
    mark(goal.predicate);
}

void Relevance::follow(MoveId id, const std::function<bool(Variable)>& is_scarce) {
    const Move& move = model_.moves[id];
    const auto helps = [&](const Delta& delta) { return matters(delta.var); };
    const auto harms = [&](Variable var) { return matters(var) && is_scarce(var); };
    if (moves_[id] != 0 || !move.enabled) return;
    if (move.verb != Verb::go && std::ranges::none_of(move.gives, helps) &&
        std::ranges::none_of(move.takes, harms, &Delta::var) && std::ranges::none_of(move.clears, harms))
        return;
    moves_[id] = 1;
    mark(move.predicate);
    for (const Delta& delta : move.takes) mark(delta.var);
    for (const Variable var : move.absent) mark(var);
}

}  // namespace waymark::detail::journey
