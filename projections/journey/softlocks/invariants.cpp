#include "projections/journey/softlocks/invariants.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

using Form = Predicate::Form;

/// The `installed` variables of one socket, given one of them.
const std::vector<Variable>& socket_of(const Model& model, Variable installed) {
    return model.moves[model.items[model.variables[installed].item].install].absent;
}

}  // namespace

bool entails(const Predicate& given, const Predicate& wanted) {
    const auto follows = [&](const Predicate& part) { return entails(given, part); };
    const auto is_enough = [&](const Predicate& part) { return entails(part, wanted); };
    if (wanted.form == Form::all) return std::ranges::all_of(wanted.parts, follows);
    if (given.form == Form::any) return std::ranges::all_of(given.parts, is_enough);
    if (given.form == Form::all && std::ranges::any_of(given.parts, is_enough)) return true;
    if (wanted.form == Form::any) return std::ranges::any_of(wanted.parts, follows);
    if (given.form != Form::at_least || wanted.form != Form::at_least) return given == wanted;
    const auto counts = [&](Variable var) { return var == zero_var || var == wanted.var || var == wanted.other; };
    return given.number >= wanted.number && counts(given.var) && counts(given.other);
}

Invariants::Invariants(const Model& model, const Values& start, Budget& budget)
    : model_(model),
      polarity_(model),
      facts_on_(model.variables.size()),
      cases_(model.sites.size()),
      behind_(model.variables.size()) {
    for (const Goal& goal : model.goals) completions_.push_back(goal.as_move());
    for (const Move& move : model.moves) steps_.push_back({&move, number(move.predicate)});
    for (Step& step : steps_) {
        step.harm = polarity_.harm_of(*step.move);
        for (const Variable var : step.harm.triggers) (void)number(triggers_.emplace_back(Predicate::at_least(var)));
    }
    for (const Goal* goal : polarity_.delicate_goals())
        (void)number(triggers_.emplace_back(Predicate::at_least(goal->var)));
    for (const Move& move : completions_) steps_.push_back({&move});
    classify();
    for (Step& step : steps_) describe(step);
    for (std::int32_t place = 0; place < std::ssize(model.sites); ++place) {
        kept_.push_back(kept_at(place));
        FactSet& shut = shut_at_.emplace_back(predicates_.size());
        for (const MoveId id : model.sites[place].local_moves) {
            for (const Fact fact : steps_[id].spoils) shut.set(fact);
        }
    }

    FactSet known(predicates_.size());
    for (Variable var = fixed_variables; var < start.size(); ++var) {
        if (start[var] > 0 && model.owner(var) == var) behind_[var] = known;
    }
    for (Fact fact = 0; fact < predicates_.size(); ++fact) {
        if (predicates_[fact]->holds(start)) known.set(fact);
    }
    arrive(start[place_var], known);
    for (bool affordable = budget.left() > 0; affordable && !settled_;) {
        settled_ = true;
        affordable = budget.spend(0, 1 + sweep(start) * (1 + predicates_.size() / 1024) / 16);
    }
}

std::optional<std::vector<Fact>> Invariants::number(const Predicate& predicate) {
    if (predicate.form == Form::all) {
        std::optional<std::vector<Fact>> all(std::in_place);
        for (const Predicate& part : predicate.parts) {
            const auto facts = number(part);
            if (!facts) all.reset();
            if (all) all->insert(all->end(), facts->begin(), facts->end());
        }
        return all;
    }
    std::vector<Variable> owners;
    predicate.each_threshold([&](const Predicate& leaf) { owners.push_back(model_.owner(leaf.var)); });
    if (owners.empty() || !can_be_fact(predicate)) return std::nullopt;
    for (const Fact fact : facts_on_[owners.front()]) {
        if (*predicates_[fact] == predicate) return std::vector{fact};
    }
    const auto fact = static_cast<Fact>(predicates_.size());
    predicates_.push_back(&predicate);
    for (const Variable owner : owners) facts_on_[owner].push_back(fact);
    return std::vector{fact};
}

bool Invariants::can_be_fact(const Predicate& predicate) const {
    bool is_plain = !predicate.reads_place();
    if (model_.monotone) return is_plain;
    const auto is_watched_equipment = [&](const ItemVariables& item) {
        return item.installed != zero_var && polarity_.is_watched(item.installed);
    };
    predicate.each_read([&](Variable var, Sign sign) {
        const VariableInfo& info = model_.variables[var];
        is_plain = is_plain && info.role != VariableInfo::Role::pile && (sign == Sign::more || info.only_rises());
    });
    // To swap equipment on the way might complete a delicate goal.
    return is_plain && (polarity_.delicate_goals().empty() || sockets_read(predicate).empty() ||
                        std::ranges::none_of(model_.items, is_watched_equipment));
}

void Invariants::classify() {
    lasting_ = without_swaps_ = FactSet(predicates_.size());
    for (Fact fact = 0; fact < predicates_.size(); ++fact) {
        const std::vector<Variable> sockets = sockets_read(*predicates_[fact]);
        for (const Variable socket : sockets) equipment_in_[socket].push_back(fact);
        const auto will_do = [&](Variable installed) {
            return entails(Predicate::at_least(installed), *predicates_[fact]);
        };
        const auto needs_no_swap = [&](Variable socket) {
            const std::vector<Variable>& rivals = socket_of(model_, socket);
            return rivals.size() == 1 || std::ranges::all_of(rivals, will_do);
        };
        if (!model_.capacity || std::ranges::all_of(sockets, needs_no_swap)) without_swaps_.set(fact);
        if (model_.lasts(*predicates_[fact])) lasting_.set(fact);
    }
}

void Invariants::describe(Step& step) const {
    step.shows = entailed_by(step.move->predicate);
    for (const Fact shown : step.shows) {
        for (const Variable socket : sockets_read(*predicates_[shown])) {
            step.displaces.insert(step.displaces.end(), equipment_in_.at(socket).begin(),
                                  equipment_in_.at(socket).end());
        }
    }
    Predicate outcome;
    const auto gain = [&](const std::vector<Delta>& deltas, bool is_now) {
        for (const Delta& delta : deltas) {
            const VariableInfo& info = model_.variables[delta.var];
            if (info.is_cleared || info.is_debt || !(is_now || info.only_rises())) continue;
            outcome.parts.push_back(Predicate::at_least(delta.var, delta.count));
            if (!info.only_rises()) continue;
            for (const Fact fact : entailed_by(outcome.parts.back())) step.gains.push_back(fact);
        }
    };
    gain(step.move->gives, true);
    if (step.move->verb == Verb::go) outcome.parts.push_back(Predicate::at(step.move->subject));
    for (const Goal* goal : polarity_.delicate_goals()) {
        if (entails(outcome, goal->predicate)) gain(goal->gains(), false);
    }
    for (const Variable var : step.harm.spoils) {
        std::ranges::copy_if(facts_on_[model_.owner(var)], std::back_inserter(step.spoils),
                             [&](Fact fact) { return !lasting_[fact]; });
    }
}

std::vector<Variable> Invariants::sockets_read(const Predicate& predicate) const {
    std::vector<Variable> sockets;
    predicate.each_threshold([&](const Predicate& leaf) {
        if (model_.variables[leaf.var].role == VariableInfo::Role::installed)
            sockets.push_back(socket_of(model_, leaf.var).front());
    });
    return sockets;
}

std::vector<Fact> Invariants::entailed_by(const Predicate& predicate) const {
    std::vector<Fact> facts;
    predicate.each_threshold([&](const Predicate& leaf) {
        for (const Fact fact : facts_on_[model_.owner(leaf.var)]) {
            if (entails(predicate, *predicates_[fact])) facts.push_back(fact);
        }
    });
    return facts;
}

FactSet Invariants::kept_at(std::int32_t place) const {
    FactSet kept(predicates_.size());
    kept.set();
    const auto lose = [&](const std::vector<Fact>& facts) {
        for (const Fact fact : facts) kept.reset(fact);
    };
    for (const auto* offered : {&model_.anywhere, &model_.sites[place].local_moves}) {
        for (const MoveId id : *offered) {
            const Move& move = model_.moves[id];
            if (move.verb == Verb::use || move.verb == Verb::drop) {
                for (const Delta& delta : move.takes) lose(facts_on_[delta.var]);
            } else if (move.verb == Verb::install && !model_.lasts(move.predicate)) {
                // What was swapped out of such a socket may never go back in.
                if (const auto equipment = equipment_in_.find(move.absent.front()); equipment != equipment_in_.end())
                    lose(equipment->second);
            }
        }
    }
    return kept;
}

std::optional<FactSet> Invariants::behind(const Predicate& predicate) const {
    if (predicate.form == Form::at_least && model_.variables[predicate.var].role != VariableInfo::Role::pile)
        return behind_[model_.owner(predicate.var)];
    std::optional<FactSet> known;
    if (predicate.form != Form::any) known.emplace(predicates_.size());
    for (const Predicate& part : predicate.parts) {
        std::optional<FactSet> own = behind(part);
        if (predicate.form == Form::all) {
            if (!own) return std::nullopt;
            *known |= *own;
        } else if (own) {
            if (known) *own &= *known;
            known = std::move(own);
        }
    }
    return known;
}

std::optional<FactSet> Invariants::before(FactSet known, const Step& step) const {
    if (step.move->predicate != Predicate{}) {
        const std::optional<FactSet> earlier = behind(step.move->predicate);
        if (!earlier) return std::nullopt;
        known |= *earlier;
    }
    for (const Delta& delta : step.move->takes) {
        if (model_.variables[delta.var].role == VariableInfo::Role::pile) continue;
        const std::optional<FactSet>& earlier = behind_[model_.owner(delta.var)];
        if (!earlier) return std::nullopt;
        known |= *earlier;
    }
    for (const Fact fact : step.displaces) known.reset(fact);
    for (const Fact fact : step.shows) known.set(fact);
    return known;
}

std::optional<FactSet> Invariants::before(FactSet known, MoveId id) const {
    return before(std::move(known), steps_[id]);
}

std::optional<FactSet> Invariants::after(const FactSet& known, MoveId id) const { return after(known, steps_[id]); }

std::optional<FactSet> Invariants::after(const FactSet& known, const Step& step) const {
    std::optional<FactSet> then = before(known, step);
    if (!then) return then;
    if (!is_quiet(*then, step)) {
        for (const Fact fact : step.spoils) then->reset(fact);
    }
    for (const Fact fact : step.gains) then->set(fact);
    return then;
}

bool Invariants::suffice(const FactSet& known, MoveId id) const {
    const auto& needs = steps_[id].needs;
    return needs && std::ranges::all_of(*needs, [&](Fact fact) { return known[fact]; }) && is_quiet(known, id);
}

bool Invariants::is_quiet(const FactSet& known, const Step& step) const {
    return !step.harm.recurs &&
           std::ranges::all_of(step.harm.triggers, [&](Variable var) { return has_some(known, var); });
}

FactSet Invariants::spared(FactSet known, MoveId id) const {
    for (const Fact fact : steps_[id].spoils) known.reset(fact);
    return known;
}

bool Invariants::has_some(const FactSet& known, Variable var) const {
    return std::ranges::any_of(facts_on_[model_.owner(var)], [&](Fact fact) {
        return known[fact] && predicates_[fact]->form == Form::at_least && predicates_[fact]->var == var;
    });
}

void Invariants::raise(Values& values, const FactSet& known) const {
    for (Fact fact = 0; fact < predicates_.size(); ++fact) {
        const Predicate& predicate = *predicates_[fact];
        if (!known[fact] || !lasting_[fact] || predicate.form != Form::at_least) continue;
        values[predicate.var] = std::max(values[predicate.var], predicate.number);
    }
}

bool Invariants::clashes(const FactSet& known, const Predicate& predicate) const {
    return std::ranges::any_of(sockets_read(predicate), [&](Variable socket) {
        const auto equipment = equipment_in_.find(socket);
        return equipment != equipment_in_.end() &&
               std::ranges::any_of(equipment->second, [&](Fact fact) { return known[fact]; });
    });
}

void Invariants::arrive(std::int32_t place, FactSet known) {
    constexpr std::size_t most_cases = 8;
    std::vector<FactSet>& cases = cases_[place];
    known &= kept_[place];
    if (std::ranges::any_of(cases, [&](const FactSet& other) { return other.is_subset_of(known); })) return;
    std::erase_if(cases, [&](const FactSet& other) { return known.is_subset_of(other); });
    if (cases.size() >= most_cases) {
        // Those in which a door was shut here stay apart from those in which it was not, while they are few.
        const FactSet doors = known & shut_at_[place];
        const bool merges_all = cases.size() == 2 * most_cases;
        std::erase_if(cases, [&](const FactSet& other) {
            const bool is_alike = merges_all || (other & shut_at_[place]) == doors;
            if (is_alike) known &= other;
            return is_alike;
        });
    }
    cases.push_back(std::move(known));
    settled_ = false;
}

void Invariants::produce(const FactSet& known, const Step& step) {
    if (step.move->gives.empty()) return;
    std::optional<FactSet> then = after(known, step);
    if (!then) return;
    *then &= lasting_;
    for (const Delta& delta : step.move->gives) {
        std::optional<FactSet>& earlier = behind_[model_.owner(delta.var)];
        if (earlier && earlier->is_subset_of(*then)) continue;
        if (!earlier) earlier = then;
        *earlier &= *then;
        settled_ = false;
    }
}

std::uint64_t Invariants::pull_levers(std::int32_t place) {
    std::uint64_t followed = 0;
    for (const auto* offered : {&model_.anywhere, &model_.sites[place].local_moves}) {
        for (const MoveId id : *offered) {
            if (steps_[id].spoils.empty()) continue;
            for (const FactSet& known : std::vector(cases_[place])) {
                if (auto then = after(known, id)) arrive(place, std::move(*then));
                ++followed;
            }
        }
    }
    return followed;
}

std::uint64_t Invariants::sweep(const Values& start) {
    const FactSet nothing(predicates_.size());
    std::uint64_t followed = model_.anywhere.size() + completions_.size();
    for (const MoveId id : model_.anywhere) produce(nothing, steps_[id]);
    for (std::size_t index = model_.moves.size(); index < steps_.size(); ++index) produce(nothing, steps_[index]);
    for (std::size_t place = 0; place < cases_.size(); ++place) {
        const Site& site = model_.sites[place];
        for (const FactSet& known : cases_[place]) {
            for (const MoveId id : site.local_moves) {
                // Storage only hands back what came from elsewhere.
                const Move& move = model_.moves[id];
                if (move.verb == Verb::drop || (move.verb == Verb::take && start[move.takes.front().var] == 0))
                    continue;
                produce(known, steps_[id]);
                ++followed;
            }
            for (const MoveId id : site.go_moves) {
                produce(known, steps_[id]);
                if (auto then = after(known, id)) arrive(model_.moves[id].subject, std::move(*then));
            }
            followed += site.go_moves.size();
        }
        if (!model_.monotone) followed += pull_levers(static_cast<std::int32_t>(place));
    }
    return followed;
}

}  // namespace waymark::detail::journey
