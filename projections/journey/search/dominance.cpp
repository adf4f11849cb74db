#include "projections/journey/search/dominance.hpp"

#include <algorithm>

#include "projections/journey/model/polarity.hpp"

namespace waymark::detail::journey {

Dominance::Dominance(const Model& model, bool assets_last)
    : model_(&model),
      marks_(model.variables.size()),
      highest_read_(marks_.size()),
      can_fall_(marks_.size()),
      doors_(marks_.size()) {
    mark(avoid_var);
    for (Variable var = fixed_variables; var < marks_.size(); ++var) {
        if (model.variables[var].is_debt) mark(var);
    }
    model.each_predicate([&](const Predicate& predicate) { note_reads(predicate); });
    const auto teaches_on_the_way = [&](const Move& move) {
        return move.verb == Verb::go && std::ranges::any_of(move.gives, [&](const Delta& delta) {
                   return model.variables[delta.var].measure == Measure::knows;
               });
    };
    // An open route hides a later one without an id, and with it that one's lesson.
    const bool routes_teach = std::ranges::any_of(model.moves, teaches_on_the_way);
    bool hides_lessons = false;
    for (const Move& move : model.moves) {
        if (!routes_teach || !move.unnamed_route) continue;
        hides_lessons = hides_lessons || !move.earlier_routes.empty();
        for (const Predicate& route : move.earlier_routes) mark(route);
    }
    for (const Goal& goal : model.goals) {
        // Play ends at the win, so any other target has to come first.
        if (goal.var == target_var && goal.predicate != Predicate::at_least(model.win)) mark(model.win);
    }
    for (std::size_t before = 0; std::exchange(before, sensitive_.size()) != sensitive_.size();) {
        for (const Goal& goal : model.goals) mark_goal(goal, assets_last);
        if (!assets_last) continue;
        for (const Move& move : model.moves) mark_unlasting(move);
    }

    const Relevance relevance(model, [&](Variable var) { return is_sensitive(var); });
    for (MoveId id = 0; id < model.moves.size(); ++id) {
        const Move& move = model.moves[id];
        const bool is_calm = changes_only_assets(move);
        const bool is_idle =
            relevance.is_idle(id) || (is_calm && move.verb == Verb::drop && !is_read(move.gives.front().var));
        kinds_.push_back(is_idle ? MoveClass::idle : is_calm ? MoveClass::calm : MoveClass::choice);
    }
    find_sole_users();
    if (!model.monotone && !hides_lessons) find_doors(relevance);
}

void Dominance::find_doors(const Relevance& relevance) {
    const Polarity polarity(*model_);
    for (const Variable var : sensitive_) {
        const VariableInfo& info = model_->variables[var];
        doors_[var] = polarity.only_shuts(var) && info.only_rises() && info.ceiling == 1 && !info.is_cleared ? 1 : 0;
    }
    for (const Goal& goal : model_->goals) {
        for (const Delta& delta : goal.gains()) doors_[delta.var] = 0;
    }
    const auto shuts = [&](const Move& move) {
        return move.enabled && std::ranges::any_of(move.gives, [&](const Delta& delta) { return is_door(delta.var); });
    };
    const auto does_nothing_else = [&](const Move& move) {
        return move.verb == Verb::use && move.takes.empty() && move.clears.empty() &&
               std::ranges::all_of(move.gives, [&](const Delta& delta) {
                   return is_door(delta.var) || !relevance.matters(delta.var) ||
                          std::ranges::count(move.absent, delta.var) > 0;
               });
    };
    for (bool shrank = true; std::exchange(shrank, false);) {
        for (const Move& move : model_->moves) {
            if (!shuts(move) || does_nothing_else(move)) continue;
            for (const Delta& delta : move.gives) doors_[delta.var] = 0;
            shrank = true;
        }
    }
    std::erase_if(sensitive_, [&](Variable var) { return is_door(var); });
    for (MoveId id = 0; id < kinds_.size(); ++id) {
        if (!shuts(model_->moves[id])) continue;
        kinds_[id] = MoveClass::lever;
        for (const Variable spent : model_->moves[id].absent) std::erase(sensitive_, spent);
    }
}

void Dominance::mark(Variable var) {
    if (var != zero_var && std::exchange(marks_[var], 1) == 0) sensitive_.push_back(var);
}

void Dominance::mark(const Predicate& predicate) {
    predicate.each_threshold([&](const Predicate& leaf) {
        mark(leaf.var);
        mark(leaf.other);
    });
}

void Dominance::note_reads(const Predicate& predicate) {
    predicate.each_threshold([&](const Predicate& leaf) {
        for (const Variable var : {leaf.var, leaf.other})
            highest_read_[var] = std::max(highest_read_[var], leaf.number);
    });
    if (model_->monotone) return;
    predicate.each_read([&](Variable var, Sign sign) {
        if (sign == Sign::either) highest_read_[var] = unlimited;
        if (sign != Sign::more) mark(var);
    });
}

void Dominance::mark_goal(const Goal& goal, bool assets_last) {
    const std::vector<Delta> gains = goal.gains();
    // A goal completes once, so it matters when it gives what can be cleared.
    bool is_timed = std::ranges::any_of(
        gains, [&](const Delta& delta) { return is_sensitive(delta.var) || model_->variables[delta.var].is_cleared; });
    if (assets_last) {
        bool reads_variables = false;
        goal.predicate.each_threshold([&](const Predicate&) { reads_variables = true; });
        // Nothing follows the win, so it does not matter what it would be sensitive to.
        const bool ends_play = goal.var == model_->win || goal.var == target_var;
        is_timed |= !ends_play && (!goal.gives.empty() || reads_sensitive(goal.predicate) ||
                                   (reads_variables && goal.predicate.reads_place()));
        if (is_timed) {
            for (const Delta& delta : gains) mark(delta.var);
        }
    }
    if (is_timed) mark(goal.predicate);
}

void Dominance::mark_unlasting(const Move& move) {
    if (!move.enabled) return;
    const bool is_calm = changes_only_assets(move);
    for (const Variable var : move.clears) mark(var);
    for (const Delta& delta : move.takes) {
        if (move.verb != Verb::take || !is_calm) mark(delta.var);
    }
    for (const Variable var : move.absent) {
        if (!is_calm) mark(var);
    }
    for (const Delta& delta : move.gives) {
        const bool repeats = move.verb != Verb::take && (move.verb != Verb::use || move.absent.empty());
        if (repeats && model_->variables[delta.var].ceiling > 1) mark(delta.var);
    }
}

bool Dominance::changes_only_assets(const Move& move) const {
    const bool is_once = move.verb == Verb::use && !move.absent.empty();
    const auto is_asset = [&](const Delta& delta) {
        return !is_sensitive(delta.var) && !(is_once && model_->variables[delta.var].is_cleared);
    };
    if (move.verb == Verb::take && is_read(move.takes.front().var)) return false;
    return move.verb != Verb::install && move.verb != Verb::uninstall && move.clears.empty() &&
           std::ranges::all_of(move.takes, is_asset) && std::ranges::all_of(move.gives, is_asset);
}

std::int32_t Dominance::user_for(MoveId id) const {
    const Move& move = model_->moves[id];
    if (move.verb == Verb::drop) return static_cast<std::int32_t>(model_->rules->recipes.size() + id);
    return move.verb == Verb::use ? move.subject : many_users;
}

void Dominance::find_sole_users() {
    for (Variable var = 0; var < marks_.size(); ++var) users_.push_back(is_read(var) ? many_users : no_user);
    for (MoveId id = 0; id < kinds_.size(); ++id) {
        if (is_idle(id)) continue;
        for (const Variable var : model_->moves[id].clears) can_fall_[var] = 1;
        for (const Delta& delta : model_->moves[id].takes) {
            std::int32_t& user = users_[delta.var];
            user = user == no_user || user == user_for(id) ? user_for(id) : many_users;
            can_fall_[delta.var] = 1;
        }
    }
    // What is good only for lying in one place is not worth picking up there. That `take` precedes the `drop`.
    for (MoveId id = 1; id < kinds_.size(); ++id) {
        const Move& move = model_->moves[id];
        if (move.verb == Verb::drop && is_calm(id) && users_[move.takes.front().var] == user_for(id))
            kinds_[id - 1] = MoveClass::idle;
    }
}

Marks Dominance::unstable_routes() const {
    const bool is_watched = std::ranges::any_of(model_->goals, [&](const Goal& goal) {
        return goal.predicate.reads_place() && std::ranges::any_of(goal.gains(), [&](const Delta& delta) {
                   return is_sensitive(delta.var) || model_->variables[delta.var].is_cleared;
               });
    });
    Marks unstable(model_->moves.size());
    for (MoveId id = 0; id < unstable.size(); ++id) {
        const Move& move = model_->moves[id];
        if (move.verb != Verb::go) continue;
        bool may_shut = is_watched || !move.earlier_routes.empty() || move.predicate.reads_place();
        move.predicate.each_threshold([&](const Predicate& leaf) {
            may_shut |= is_sensitive(leaf.var) || is_sensitive(leaf.other) || can_fall_[leaf.var] != 0;
        });
        unstable[id] = may_shut ? 1 : 0;
    }
    return unstable;
}

bool Dominance::reads_sensitive(const Predicate& predicate) const {
    return predicate.any_threshold(
        [&](const Predicate& leaf) { return is_sensitive(leaf.var) || is_sensitive(leaf.other); });
}

bool Dominance::agree(const Values& one, const Values& other) const {
    return std::ranges::all_of(sensitive_, [&](Variable var) { return one[var] == other[var]; });
}

bool Dominance::is_out_of_range(const Values& values) const {
    return std::ranges::any_of(sensitive_, [&](Variable var) { return model_->is_out_of_range(values, var); });
}

std::int32_t Dominance::safe_times(const Values& values, MoveId id) const {
    const Move& move = model_->moves[id];
    if (!is_calm(id)) return 0;
    if (move.verb == Verb::take) return values[move.takes.front().var];
    if (move.verb == Verb::drop)
        return users_[move.takes.front().var] == user_for(id) ? values[move.takes.front().var] : 0;
    const bool is_once = !move.absent.empty();
    const bool costs_nothing = std::ranges::all_of(move.takes, [&](const Delta& delta) {
        return values[delta.var] == unlimited || move.net(delta.var) >= 0 ||
               (is_once && users_[delta.var] == move.subject);
    });
    return !costs_nothing ? 0 : is_once ? 1 : unlimited;
}

void Dominance::apply(Values& values, PlanStep step) const {
    const Move& move = model_->moves[step.move];
    if (step.times == unlimited && move.verb == Verb::use) {
        for (const Delta& delta : move.gives) {
            if (move.net(delta.var) > 0) values[delta.var] = model_->variables[delta.var].ceiling;
        }
        return;
    }
    std::vector<Variable> endless;
    for (const Delta& delta : move.takes) {
        if (values[delta.var] == unlimited) endless.push_back(delta.var);
    }
    model_->apply(values, move, step.times);
    for (const Variable var : endless) values[var] = unlimited;
    values[load_var] = -var_limit;

    const Variable taken = move.verb == Verb::take ? move.gives.front().var : zero_var;
    if (!is_sensitive(taken) || can_fall_[taken] != 0 || values[taken] < highest_read_[taken]) return;
    for (const Site& site : model_->sites) {
        if (!is_read(site.piles[move.subject])) values[site.piles[move.subject]] = 0;
    }
}

}  // namespace waymark::detail::journey
