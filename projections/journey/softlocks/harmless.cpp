#include "projections/journey/softlocks/harmless.hpp"

#include <algorithm>
#include <tuple>

#include "projections/journey/softlocks/doors.hpp"

namespace waymark::detail::journey {

namespace {

/// Each proof is a simulation argument: a player who has made the move can copy any winning run of one who has not.
/// They undo it, or keep what it gave in storage until that run makes the same move.
class Prover {
public:
    Prover(Solver& solver, const Invariants& invariants, const Values& start, Budget& budget)
        : solver_(solver),
          model_(invariants.model()),
          invariants_(invariants),
          budget_(budget),
          connectivity_(model_, invariants, budget),
          relevance_(model_, [&](Variable var) { return invariants.polarity().is_negated(var); }),
          doors_(invariants, connectivity_, relevance_, start, budget),
          users_(model_.variables.size()),
          safe_(model_.sites.size()) {
        for (MoveId id = 0; id < model_.moves.size(); ++id) note_uses(id);
    }

    Marks run() {
        Marks harmless(model_.moves.size(), 1);
        for (std::int32_t place = 0; place < std::ssize(model_.sites); ++place) {
            if (!connectivity_.is_live(place)) continue;
            const Site& site = model_.sites[place];
            for (const auto* offered : {&site.go_moves, &site.local_moves, &model_.anywhere}) {
                budget_.spend(0, offered->size() / 64);
                for (const MoveId id : *offered) {
                    if (harmless[id] != 0 && (budget_.left() == 0 || !is_harmless(place, id))) harmless[id] = 0;
                }
            }
        }
        return harmless;
    }

private:
    void note_uses(MoveId id) {
        const Move& move = model_.moves[id];
        if (!move.enabled) return;
        move.predicate.each_threshold([&](const Predicate& leaf) { users_[model_.owner(leaf.var)].push_back(id); });
        const bool is_knowledge = move.verb == Verb::install && move.gives.size() > 1;
        if (move.verb != Verb::use && !is_knowledge) return;
        for (const Delta& delta : move.takes) users_[delta.var].push_back(id);
    }

    bool is_harmless(std::int32_t place, MoveId id) {
        const Move& move = model_.moves[id];
        return is_undone(id) || (loses_nothing(place, id) && doors_.shuts_nothing_needed(place, id)) ||
               is_safe(move.verb == Verb::go ? move.subject : place);
    }

    /// Whether another move on the spot undoes all that it may spoil.
    [[nodiscard]] bool is_undone(MoveId id) const {
        const Move& move = model_.moves[id];
        const bool has_inverse = move.verb == Verb::drop || move.verb == Verb::install ||
                                 (move.verb == Verb::take && model_.sites[move.from].storage);
        const Harm& harm = invariants_.harm_of(id);
        return has_inverse && harm.triggers.empty() &&
               std::ranges::all_of(harm.spoils, [&](Variable var) { return model_.variables[var].item >= 0; });
    }

    /// Whether even a player who has nothing, no room for more, and every door shut, can win from a place.
    bool is_safe(std::int32_t place) {
        if (safe_[place]) return *safe_[place];
        Values minimal(model_.variables.size());
        minimal[place_var] = place;
        minimal[load_var] = model_.capacity.value_or(0);
        // A `once` recipe that gives only lasting facts is either still there, or has given them.
        const auto lasts = [&](const Delta& delta) {
            return model_.variables[delta.var].ceiling == 1 && !model_.variables[delta.var].is_cleared;
        };
        for (const Move& move : model_.moves) {
            if (move.verb == Verb::use && !move.absent.empty() &&
                (model_.capacity || !std::ranges::all_of(move.gives, lasts)))
                minimal[move.absent.front()] = 1;
        }
        if (!model_.monotone && !shut_in_) shut_in_.emplace(with_doors_shut(model_));
        Solver& solver = shut_in_ ? *shut_in_ : solver_;
        safe_[place] = std::ranges::all_of(invariants_.at(place), [&](const FactSet& known) {
            Values values = minimal;
            invariants_.raise(values, known);
            Budget quick(budget_, solver.relaxation().size() * (model_.capacity ? 1 : 8));
            if (!model_.capacity) return solver.saturate(values, quick).yes();
            return find_plan(solver.model(), solver.travel(), solver.relaxation(),
                             solver.model().project(std::move(values)), quick)
                .yes();
        });
        return *safe_[place];
    }

    bool loses_nothing(std::int32_t place, MoveId id) {
        const Move& move = model_.moves[id];
        const std::vector<std::int32_t>& depots = connectivity_.depots(place);
        switch (move.verb) {
            case Verb::go:
                return std::ranges::all_of(invariants_.at(place),
                                           [&](const FactSet& known) { return can_return(place, known, id); });
            case Verb::take: return !depots.empty();
            case Verb::uninstall: return model_.lasts(model_.moves[model_.items[move.subject].install].predicate);
            case Verb::use:
                if (move.takes.empty() && move.load == 0) return true;
                return std::ranges::any_of(depots, [&](std::int32_t depot) { return is_affordable(place, id, depot); });
            default: return true;
        }
    }

    bool can_return(std::int32_t place, const FactSet& known, MoveId id) {
        const std::int32_t end = model_.moves[id].subject;
        const auto is_shared = [&](std::int32_t depot) { return connectivity_.has_depot(end, depot); };
        if (model_.capacity && connectivity_.is_live(end) &&
            std::ranges::any_of(connectivity_.depots(place), is_shared))
            return true;
        const auto then = invariants_.after(invariants_.without_swaps(known), id);
        if (!then) return true;
        const Marks reached = connectivity_.walks_from(end, *then);
        if (reached[place] != 0) return true;
        if (!model_.capacity) {
            return connectivity_.walks_from(end, invariants_.spared(known, id))[place] != 0 ||
                   (!model_.monotone && doors_.leaves_nothing_behind(place, known, id));
        }
        return std::ranges::any_of(connectivity_.depots(place),
                                   [&](std::int32_t depot) { return reached[depot] != 0; });
    }

    /// Whether all that a recipe takes can be replaced, or is good for nothing else.
    bool is_affordable(std::int32_t place, MoveId id, std::int32_t depot) {
        const Move& move = model_.moves[id];
        const auto is_replaced = [&](const Delta& delta) { return can_renew(place, id, depot, delta.var); };
        if (move.absent.empty() && std::ranges::all_of(move.takes, is_replaced)) return true;
        const auto is_spare = [&](const Delta& delta) {
            return is_replaced(delta) || is_reserved(place, id, depot, delta.var);
        };
        return is_made_near(place, id, depot) && std::ranges::all_of(move.takes, is_spare);
    }

    /// Whether `holds` for each place, ahead of `place`, that offers a move.
    template <class Check>
    [[nodiscard]] bool wherever_offered(std::int32_t place, const Move& move, const Check& holds) const {
        const Marks& ahead = connectivity_.ahead(place);
        if (move.from != nowhere) return ahead[move.from] == 0 || holds(move.from);
        for (std::int32_t other = 0; other < std::ssize(ahead); ++other) {
            const bool offers =
                move.verb != Verb::go || model_.sites[other].region == model_.sites[move.subject].region;
            if (ahead[other] != 0 && offers && !holds(other)) return false;
        }
        return true;
    }

    /// Whether every place ahead has this depot, so that room in the inventory never matters again.
    bool has_depot_ahead(std::int32_t place, std::int32_t depot) {
        const auto [entry, fresh] = depot_ahead_.try_emplace({connectivity_.reach_class(place), depot});
        const auto is_near = [&](std::int32_t other) { return connectivity_.has_depot(other, depot); };
        if (fresh) entry->second = wherever_offered(place, Move{.verb = Verb::use}, is_near);
        return entry->second;
    }

    /// Whether each place where a run may yet use the same recipe has this depot.
    bool is_made_near(std::int32_t place, MoveId id, std::int32_t depot) {
        if (has_depot_ahead(place, depot)) return true;
        const auto is_near = [&](std::int32_t other) { return connectivity_.has_depot(other, depot); };
        const std::int32_t recipe = model_.moves[id].subject;
        return std::ranges::all_of(model_.moves, [&](const Move& move) {
            return move.verb != Verb::use || move.subject != recipe || wherever_offered(place, move, is_near);
        });
    }

    /// Whether a player who can make a move at `place` can also fill `var` from nothing, and come back.
    bool can_renew(std::int32_t place, MoveId id, std::int32_t depot, Variable var) {
        return std::ranges::all_of(invariants_.at(place), [&](const FactSet& known) {
            const auto now = invariants_.before(known, id);
            if (!now) return true;
            // Under a capacity these tasks start from the depot, with an empty inventory.
            FactSet usable = invariants_.lasting(*now);
            if (depot == nowhere) usable |= invariants_.spared(known, id);
            return renewable_from(depot == nowhere ? place : depot, usable)[var] != 0;
        });
    }

    const Marks& renewable_from(std::int32_t origin, const FactSet& known) {
        constexpr std::size_t most_bytes = std::size_t{16} << 20U;
        if (renewable_.size() * (model_.variables.size() + model_.sites.size()) > most_bytes) renewable_.clear();
        std::vector<Area>& found = renewable_[known];
        const auto covers = [&](const Area& area) { return area.places[origin] != 0; };
        if (const auto same = std::ranges::find_if(found, covers); same != found.end()) return same->renewable;

        Area& area = found.emplace_back(Area{connectivity_.round_trips(origin, known)});
        budget_.spend(0, 1 + model_.moves.size() / 256);
        area.renewable = renewable_variables(model_, [&](MoveId id) {
            const Move& move = model_.moves[id];
            return (move.from == nowhere || area.places[move.from] != 0) && invariants_.suffice(known, id) &&
                   model_.fits_capacity(move);
        });
        return area.renewable;
    }

    /// Whether no winning run from `place` needs the contents of `var` for anything but the recipe of `id`.
    bool is_reserved(std::int32_t place, MoveId id, std::int32_t depot, Variable var) {
        const auto [entry, fresh] = reserved_.try_emplace({connectivity_.reach_class(place), id, depot, var});
        if (!fresh) return entry->second;
        const Move& move = model_.moves[id];
        const bool depot_ahead = has_depot_ahead(place, depot);
        const Predicate given = move.precondition();
        const auto may_need_it = [&](const Goal& goal) {
            bool reads = false;
            goal.predicate.each_threshold([&](const Predicate& leaf) { reads |= model_.owner(leaf.var) == var; });
            return reads && (!depot_ahead || relevance_.matters(goal.var)) && !entails(given, goal.predicate);
        };
        const auto is_no_rival = [&](MoveId user) {
            const Move& other = model_.moves[user];
            if ((other.verb == Verb::use && other.subject == move.subject) || (depot_ahead && relevance_.is_idle(user)))
                return true;
            const auto is_burden = [&](const Delta& delta) { return invariants_.polarity().is_negated(delta.var); };
            if (!other.clears.empty() || std::ranges::any_of(other.takes, is_burden)) return false;
            if (other.verb == Verb::use && other.gives.empty() && other.takes == std::vector<Delta>{{var}}) return true;
            return wherever_offered(place, other, [&](std::int32_t there) { return is_needless(there, user, depot); });
        };
        return entry->second =
                   std::ranges::none_of(model_.goals, may_need_it) && std::ranges::all_of(users_[var], is_no_rival);
    }

    /// Whether a move is a recipe whose gains can all be had another way.
    bool is_needless(std::int32_t place, MoveId id, std::int32_t depot) {
        const Move& move = model_.moves[id];
        if (move.verb != Verb::use || !connectivity_.has_depot(place, depot)) return false;
        return std::ranges::all_of(move.gives, [&](const Delta& delta) {
            return model_.variables[delta.var].role == VariableInfo::Role::used ||
                   can_renew(place, id, depot, delta.var);
        });
    }

    /// Places that all reach each other, and what can be made there from nothing.
    struct Area {
        Marks places;
        Marks renewable{};
    };

    Solver& solver_;
    const Model& model_;
    const Invariants& invariants_;
    Budget& budget_;
    PlaceConnectivity connectivity_;
    Relevance relevance_;
    DoorProver doors_;
    std::optional<Solver> shut_in_;
    /// By owning variable: the moves that read it, use it up, or learn something by installing it.
    std::vector<std::vector<MoveId>> users_;
    std::vector<std::optional<bool>> safe_;  ///< By place.
    std::map<FactSet, std::vector<Area>> renewable_;
    std::map<std::pair<std::size_t, std::int32_t>, bool> depot_ahead_;
    std::map<std::tuple<std::size_t, MoveId, std::int32_t, Variable>, bool> reserved_;
};

}  // namespace

Marks find_harmless(Solver& solver, const Values& start, Budget& budget) {
    const Model& model = solver.model();
    // From an inventory that is over its capacity, not even a drop can be undone.
    if (model.exact && model.more_is_better() && start[load_var] <= model.capacity.value_or(0)) {
        const Invariants invariants(model, start, budget);
        if (invariants.settled()) return Prover(solver, invariants, start, budget).run();
    }
    return Marks(model.moves.size());
}

}  // namespace waymark::detail::journey
