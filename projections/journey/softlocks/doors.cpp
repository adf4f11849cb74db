#include "projections/journey/softlocks/doors.hpp"

#include <algorithm>

namespace waymark::detail::journey {

DoorProver::DoorProver(const Invariants& invariants, const PlaceConnectivity& connectivity, const Relevance& relevance,
                       const Values& start, Budget& budget)
    : model_(invariants.model()),
      invariants_(invariants),
      connectivity_(connectivity),
      relevance_(relevance),
      start_(start),
      budget_(budget),
      sources_(start.size()) {
    for (const Move& move : model_.moves) {
        if (move.verb == Verb::uninstall || (move.verb == Verb::take && start[move.takes.front().var] == 0)) continue;
        for (const Delta& delta : move.gives) ++sources_[delta.var];
    }
    for (const Goal& goal : model_.goals) {
        for (const Delta& delta : goal.gains()) ++sources_[delta.var];
    }
}

bool DoorProver::shuts_nothing_needed(std::int32_t place, MoveId id) {
    lever_ = id;
    return invariants_.harm_of(id).spoils.empty() || std::ranges::all_of(invariants_.at(place), [&](const auto& known) {
               const auto before = invariants_.before(known, id);
               if (!before || invariants_.is_quiet(*before, id)) return true;
               before_ = *before;
               lasting_ = invariants_.lasting(*invariants_.after(known, id));
               return can_do_without_doors(place);
           });
}

bool DoorProver::can_do_without_doors(std::int32_t place) {
    const auto is_shut = [&](const Predicate& predicate) {
        return invariants_.polarity().is_shut_by(predicate, invariants_.harm_of(lever_));
    };
    const auto is_missed = [&](const Goal& goal) { return is_shut(goal.predicate) && !is_done(goal); };
    if (!budget_.spend(0, 1 + model_.moves.size() / 128) || std::ranges::any_of(model_.goals, is_missed)) return false;

    const Marks everything(start_.size(), 1);
    const auto is_spared = [&](MoveId id) {
        return !is_shut(model_.moves[id].predicate) || brings_nothing(id, everything);
    };
    Marks reached(model_.sites.size());
    std::vector<std::int32_t> queue{place};
    reached[place] = 1;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::int32_t here = queue[next];
        if (!std::ranges::all_of(model_.sites[here].local_moves, is_spared)) return false;
        for (const MoveId id : model_.sites[here].go_moves) {
            const Move& travel = model_.moves[id];
            if (!connectivity_.is_live(travel.subject)) continue;
            if (is_shut(travel.predicate)) {
                if (!can_go_round(here, id)) return false;
            } else if (std::exchange(reached[travel.subject], 1) == 0) {
                queue.push_back(travel.subject);
            }
        }
    }
    return std::ranges::all_of(model_.anywhere, is_spared);
}

bool DoorProver::can_go_round(std::int32_t from, MoveId door) {
    return std::ranges::all_of(invariants_.at(from), [&](const FactSet& known) {
        const auto then = invariants_.before(known, door);
        if (!then) return true;
        const Marks open =
            connectivity_.walks_from(from, invariants_.without_swaps(invariants_.spared(*then, lever_) | lasting_));
        return is_barren(door, places_behind(model_.moves[door].subject, open));
    });
}

bool DoorProver::leaves_nothing_behind(std::int32_t place, const FactSet& known, MoveId id) {
    const auto before = invariants_.before(known, id);
    if (!before || !invariants_.is_quiet(*before, id)) return false;
    lever_ = id;
    before_ = *before;
    lasting_ = invariants_.lasting(*before);
    const Marks open = connectivity_.walks_from(model_.moves[id].subject, *invariants_.after(known, id));
    return is_barren(id, places_behind(place, open));
}

Marks DoorProver::places_behind(std::int32_t place, const Marks& open) const {
    Marks behind(open.size());
    for (std::vector<std::int32_t> stack{place}; !stack.empty();) {
        const std::int32_t here = stack.back();
        stack.pop_back();
        if (open[here] != 0 || std::exchange(behind[here], 1) != 0) continue;
        for (const MoveId id : model_.sites[here].go_moves) stack.push_back(model_.moves[id].subject);
    }
    return behind;
}

bool DoorProver::is_barren(MoveId door, const Marks& behind) {
    if (!budget_.spend(0, 1 + model_.moves.size() / 128)) return false;
    Marks wanted = wanted_outside(behind);
    // The walk round ends in a visit too.
    for (Variable var = fixed_variables; var < wanted.size(); ++var) {
        const VariableInfo& info = model_.variables[var];
        if (info.role == VariableInfo::Role::monotone && info.measure == Measure::visited &&
            behind[model_.rules->place(info.ordinal) - model_.rules->places.data()] == 0)
            wanted[var] = 0;
    }
    const auto is_vain = [&](MoveId id) { return brings_nothing(id, wanted); };
    if (!is_vain(door)) return false;
    if (std::ranges::count(behind, 1) == 0) return true;
    for (std::size_t place = 0; place < behind.size(); ++place) {
        const Site& site = model_.sites[place];
        if (behind[place] != 0 && (site.storage || !std::ranges::all_of(site.local_moves, is_vain) ||
                                   !std::ranges::all_of(site.go_moves, is_vain)))
            return false;
    }
    const auto is_local = [&](const Predicate& predicate) {
        return predicate.reads_place() && predicate.may_hold_at(behind);
    };
    return std::ranges::none_of(model_.goals,
                                [&](const Goal& goal) { return is_local(goal.predicate) && !is_done(goal); }) &&
           std::ranges::all_of(model_.anywhere,
                               [&](MoveId id) { return !is_local(model_.moves[id].predicate) || is_vain(id); });
}

Marks DoorProver::wanted_outside(const Marks& behind) const {
    Marks wanted(start_.size());
    const auto want = [&](Variable var, Sign sign) {
        if (sign != Sign::less) wanted[model_.owner(var)] = 1;
    };
    for (MoveId id = 0; id < model_.moves.size(); ++id) {
        const Move& move = model_.moves[id];
        const bool needs_room = model_.capacity && move.load < 0;
        if ((relevance_.is_idle(id) && !needs_room) || (move.from != nowhere && behind[move.from] != 0)) continue;
        move.precondition().each_read(want);
    }
    for (const Goal& goal : model_.goals) {
        if (!is_done(goal)) goal.predicate.each_read(want);
    }
    return wanted;
}

bool DoorProver::brings_nothing(MoveId id, const Marks& wanted) const {
    const Move& move = model_.moves[id];
    const auto is_gain = [&](const Delta& delta) {
        const VariableInfo& info = model_.variables[delta.var];
        return wanted[model_.owner(delta.var)] != 0 && info.role != VariableInfo::Role::used &&
               (relevance_.matters(delta.var) || model_.capacity) &&
               !(info.ceiling == 1 && invariants_.has_some(lasting_, delta.var));
    };
    const auto is_relief = [&](const Delta& delta) { return invariants_.polarity().is_negated(delta.var); };
    return is_spent(id) || (move.load >= 0 && move.clears.empty() && std::ranges::none_of(move.gives, is_gain) &&
                            std::ranges::none_of(move.takes, is_relief));
}

bool DoorProver::is_done(const Goal& goal) const {
    return invariants_.has_some(lasting_, goal.var) || (!model_.capacity && !relevance_.matters(goal.var));
}

bool DoorProver::is_spent(MoveId id) const {
    const Move& move = model_.moves[id];
    const bool is_single = move.verb == Verb::take
                               ? start_[move.takes.front().var] == 1 && !model_.sites[move.from].storage
                               : move.verb == Verb::use && !move.absent.empty();
    const auto shows_it = [&](const Delta& delta) {
        const std::int32_t item = model_.variables[delta.var].item;
        const Predicate had = item < 0 ? Predicate::at_least(delta.var) : model_.items[item].had();
        const auto took_it = [&](const Goal* goal) {
            return invariants_.has_some(before_, goal->var) && entails(goal->predicate, had);
        };
        return sources_[delta.var] == 1 && start_[delta.var] == 0 && (item < 0 || start_[had.other] == 0) &&
               (invariants_.has_some(before_, delta.var) ||
                std::ranges::any_of(invariants_.polarity().delicate_goals(), took_it));
    };
    return is_single && (id == lever_ || std::ranges::any_of(move.gives, shows_it));
}

}  // namespace waymark::detail::journey
