#include "projections/journey/softlocks/sliced_model.hpp"

#include "projections/journey/model/relevance.hpp"

namespace waymark::detail::journey {

namespace {

void assume_dropped(Predicate& predicate, const Relevance& relevance) {
    const bool is_whole = predicate.form == Predicate::Form::at_least || predicate.is_prohibition();
    if (is_whole && predicate.any_threshold([&](const Predicate& leaf) { return !relevance.matters(leaf.var); }))
        predicate = {};
    for (Predicate& part : predicate.parts) assume_dropped(part, relevance);
}

}  // namespace

SlicedModel::SlicedModel(const Model& whole) : model(whole) {
    const Marks renewable = renewable_variables(whole, [](MoveId) { return true; });
    const Relevance relevance(whole,
                              [&](Variable var) { return renewable[var] == 0 || !whole.variables[var].is_held(); });
    const auto is_dropped = [&](Variable var) { return !relevance.matters(var); };
    for (Variable var = 0; var < model.variables.size(); ++var) {
        if (is_dropped(var)) dropped.push_back(var);
    }
    std::erase_if(model.goals, [&](const Goal& goal) { return is_dropped(goal.var); });
    const auto is_of_dropped = [&](const Delta& delta) { return is_dropped(delta.var); };
    for (Goal& goal : model.goals) {
        std::erase_if(goal.unlocks, is_dropped);
        std::erase_if(goal.gives, is_of_dropped);
    }
    for (MoveId id = 0; id < model.moves.size(); ++id) {
        Move& move = model.moves[id];
        idle.push_back(relevance.is_idle(id) ? 1 : 0);
        assume_dropped(move.predicate, relevance);
        std::erase_if(move.absent, is_dropped);
        std::erase_if(move.clears, is_dropped);
        std::erase_if(move.takes, is_of_dropped);
        std::erase_if(move.gives, is_of_dropped);
    }
}

}  // namespace waymark::detail::journey
