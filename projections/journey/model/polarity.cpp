#include "projections/journey/model/polarity.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

/// Whether a rise of `var`, or a fall, may make a predicate true.
bool is_helped_by(const Predicate& predicate, Variable var, bool rises) {
    bool helps = false;
    predicate.each_read(
        [&](Variable read, Sign sign) { helps |= read == var && sign != (rises ? Sign::less : Sign::more); });
    return helps;
}

}  // namespace

Polarity::Polarity(const Model& model) : model_(model), reads_(model.variables.size()) {
    if (model.monotone) return;
    const auto is_in_inventory = [&](const Predicate& leaf) { return model.variables[leaf.var].is_held(); };
    model.each_predicate([&](const Predicate& predicate) {
        predicate.each_read([&](Variable var, Sign sign) {
            reads_[var] |= sign == Sign::more ? wanted : sign == Sign::less ? negated : summed;
            const std::int32_t place = model.variables[var].place;
            if (place != nowhere && model.sites[place].storage) can_store_freely_ = false;
        });
        can_store_freely_ = can_store_freely_ && !predicate.any_part([&](const Predicate& part) {
            return part.form == Predicate::Form::weighted &&
                   (part.reads_place() || part.any_threshold(is_in_inventory));
        });
    });
    for (const Goal& goal : model.goals) goal.predicate.each_read([&](Variable var, Sign) { reads_[var] |= by_goal; });
    find_delicate_goals();
}

void Polarity::find_delicate_goals() {
    Marks is_delicate(model_.goals.size());
    const auto is_timed = [&](const Delta& delta) {
        return is_watched(delta.var) || model_.variables[delta.var].is_cleared;
    };
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t index = 0; index < is_delicate.size(); ++index) {
            const Goal& goal = model_.goals[index];
            if (is_delicate[index] != 0 || !(goal.predicate.forbids() || std::ranges::any_of(goal.gains(), is_timed)))
                continue;
            is_delicate[index] = 1;
            grew = true;
            delicate_.push_back(&goal);
            goal.predicate.each_read([&](Variable var, Sign) { reads_[var] |= timing; });
        }
    }
}

bool Polarity::is_unsteady(Variable var) const {
    const VariableInfo& info = model_.variables[var];
    return reads_[var] != 0 && (info.is_cleared || info.role == VariableInfo::Role::pile || is_summed(var));
}

bool Polarity::can_assume_all() const {
    return model_.more_is_better() && std::ranges::none_of(model_.anywhere, [&](MoveId id) {
               const Move& move = model_.moves[id];
               return move.is_assumption() && (is_watched(move.gives.front().var) || !move.clears.empty() ||
                                               model_.variables[move.gives.front().var].is_cleared);
           });
}

void Polarity::follow(Variable var, bool rises, bool only_once, Marks& followed, Harm& harm) const {
    // What can be had only once may come too early, and be cleared before it is needed.
    if (rises ? is_negated(var) || (only_once && model_.variables[var].is_cleared) : is_unsteady(var))
        harm.spoils.push_back(var);
    for (std::size_t index = 0; index < delicate_.size() && has(var, timing); ++index) {
        if (is_helped_by(delicate_[index]->predicate, var, rises)) follow_goal(index, followed, harm);
    }
}

void Polarity::follow_goal(std::size_t index, Marks& followed, Harm& harm) const {
    if (std::exchange(followed[index], 1) != 0) return;
    for (const Delta& delta : delicate_[index]->gains()) follow(delta.var, true, true, followed, harm);
}

Harm Polarity::harm_of(const Move& move) const {
    Harm harm;
    if (model_.monotone || !move.enabled) return harm;
    const auto spoils = [&](const auto& follow_it) {
        Marks followed(delicate_.size());
        const std::size_t before = harm.spoils.size();
        follow_it(followed);
        return harm.spoils.size() > before;
    };
    const auto complete = [&](const auto& may_complete) {
        for (std::size_t index = 0; index < delicate_.size(); ++index) {
            if (may_complete(delicate_[index]->predicate) &&
                spoils([&](Marks& followed) { follow_goal(index, followed, harm); }))
                harm.triggers.push_back(delicate_[index]->var);
        }
    };
    const bool only_once = !move.absent.empty() || !move.takes.empty();
    const auto change = [&](Variable var, bool rises) {
        const VariableInfo& info = model_.variables[var];
        if (rises && info.only_rises() && info.ceiling == 1 && !info.is_cleared) {
            if (spoils([&](Marks& followed) { follow(var, true, only_once, followed, harm); }))
                harm.triggers.push_back(var);
            return;
        }
        Marks no_goals(delicate_.size(), 1);
        harm.recurs |= spoils([&](Marks&) { follow(var, rises, only_once, no_goals, harm); });
        if (has(var, timing)) complete([&](const Predicate& predicate) { return is_helped_by(predicate, var, rises); });
    };
    for (const Delta& delta : move.gives) change(delta.var, true);
    for (const Delta& delta : move.takes) change(delta.var, false);
    for (const Variable var : move.clears) change(var, false);
    if (move.verb != Verb::go) return harm;

    Marks there(model_.sites.size());
    there[move.subject] = 1;
    complete([&](const Predicate& predicate) { return predicate.reads_place() && predicate.may_hold_at(there); });
    if (!move.unnamed_route || move.earlier_routes.empty()) return harm;
    // The game may take an earlier route instead, and teach its lesson.
    for (const MoveId id : model_.sites[move.from].go_moves) {
        if (model_.moves[id].subject != move.subject) continue;
        for (const Delta& delta : model_.moves[id].gives) change(delta.var, true);
    }
    return harm;
}

bool Polarity::is_shut_by(const Predicate& predicate, const Harm& harm) const {
    bool shuts = false;
    predicate.each_read([&](Variable var, Sign sign) {
        shuts |= (sign != Sign::more || is_unsteady(var)) && std::ranges::count(harm.spoils, var) > 0;
    });
    return shuts;
}

Model with_doors_shut(Model model) {
    model.replace_parts(
        [&](const Predicate& part) {
            return part.is_prohibition() || model.variables[part.var].role == VariableInfo::Role::pile;
        },
        Predicate::never());
    for (Goal& goal : model.goals) {
        goal.gives.clear();
        std::erase_if(goal.unlocks, [&](Variable var) { return model.variables[var].is_cleared; });
    }
    return model;
}

}  // namespace waymark::detail::journey
