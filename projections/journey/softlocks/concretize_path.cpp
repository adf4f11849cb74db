#include "projections/journey/softlocks/concretize_path.hpp"

#include <algorithm>

#include "projections/journey/search/planner.hpp"

namespace waymark::detail::journey {

namespace {

class Concretizer {
public:
    Concretizer(const Model& game, const Model& model, const CounterAbstraction& counters, Values start, Budget& budget)
        : game_(game), model_(model), counters_(counters), travel_(model), budget_(budget), values_(std::move(start)) {}

    bool make(MoveId id) {
        if (model_.outcome(values_) != Outcome::open || !model_.offers_and_allows(values_, model_.moves[id]))
            return false;
        model_.make(values_, model_.moves[id]);
        plan.push_back({id});
        return true;
    }

    bool walk_to(std::int32_t place) {
        const Reach& reach = travel_.reach(values_);
        if (reach.distance[place] < 0) return false;
        reach.append_walk(place, plan);
        values_[place_var] = place;
        return true;
    }

    /// Gets to the place and inventory of `wanted` by way of the hub of `pool`.
    bool set_up(const Values& pool, const Values& wanted) {
        const std::int32_t hub = pool[place_var];
        if (!unload_at(hub)) return false;
        std::vector<Predicate> end{Predicate::at(wanted[place_var])};
        for (std::int32_t item = 0; item < std::ssize(model_.items); ++item) {
            const ItemVariables& own = model_.items[item];
            const Variable pile = model_.sites[hub].piles[item];
            while (values_[pile] < wanted[own.carried] + wanted[own.installed]) {
                if (!obtain(pool, item) || !unload_at(hub)) return false;
            }
            for (const Variable var : {own.carried, own.installed}) {
                if (wanted[var] > 0) end.push_back(Predicate::at_least(var, wanted[var]));
            }
        }
        return load_at(hub, wanted) && travel(Predicate::all(std::move(end)));
    }

    Plan plan;

private:
    static bool is_travel(const Move& move) {
        return move.verb == Verb::go || move.verb == Verb::install || move.verb == Verb::uninstall;
    }

    bool pursue(const Predicate& target, const Values& from, const std::function<bool(const Move&)>& permits) {
        Objective objective{.target = target};
        for (MoveId id = 0; id < game_.moves.size(); ++id) {
            if (!permits(game_.moves[id])) objective.banned.push_back(id);
        }
        const Model task = game_.focused(objective);
        TravelCache travel(task);
        Relaxation relaxation(task);
        Budget part(budget_, 64 * relaxation.size());
        const Verdict found = find_plan(task, travel, relaxation, task.project(from), part);
        return found.plan && std::ranges::all_of(*found.plan, [&](PlanStep step) { return make(step.move); });
    }

    bool travel(const Predicate& target) {
        Values there = values_;
        for (const std::int32_t place : travel_.reach(values_).places) {
            there[place_var] = place;
            if (target.holds(there)) return walk_to(place);
        }
        return pursue(target, values_, [](const Move& move) { return is_travel(move); });
    }

    /// Brings one more of an item to the hub: from another storage place, or from what can be made at will.
    bool obtain(const Values& pool, std::int32_t item) {
        const Site& hub = model_.sites[pool[place_var]];
        const auto is_unlimited = [&](const Delta& delta) {
            const std::int32_t taken = model_.variables[delta.var].item;
            return taken >= 0 && counters_.is_unlimited(pool, hub.piles[taken]);
        };
        // What is set aside for this set-up is hidden from the planner.
        Values from = values_;
        for (std::int32_t other = 0; other <= item; ++other) {
            if (other == item || counters_.is_unlimited(pool, hub.piles[other])) from[hub.piles[other]] = 0;
        }
        const Predicate brought =
            Predicate::all({Predicate::at_least(model_.items[item].carried), Predicate::at(pool[place_var])});
        return pursue(brought, from, [&](const Move& move) {
            if (move.verb == Verb::use) return move.absent.empty() && std::ranges::all_of(move.takes, is_unlimited);
            return is_travel(move) || (move.from != nowhere && model_.sites[move.from].storage);
        });
    }

    bool transfer(std::int32_t hub, Verb verb, std::int32_t item) {
        const auto is_it = [&](MoveId id) { return model_.moves[id].verb == verb && model_.moves[id].subject == item; };
        return make(*std::ranges::find_if(model_.sites[hub].local_moves, is_it));
    }

    bool unload_at(std::int32_t hub) {
        if (!travel(Predicate::at(hub))) return false;
        for (const bool uninstalling : {false, true}) {
            for (std::int32_t item = 0; item < std::ssize(model_.items); ++item) {
                const ItemVariables& own = model_.items[item];
                if (uninstalling && values_[own.installed] != 0 && !make(own.uninstall)) return false;
                while (values_[own.carried] > 0) {
                    if (!transfer(hub, Verb::drop, item)) return false;
                }
            }
        }
        return true;
    }

    bool load_at(std::int32_t hub, const Values& wanted) {
        for (const bool installing : {true, false}) {
            for (std::int32_t item = 0; item < std::ssize(model_.items); ++item) {
                const ItemVariables& own = model_.items[item];
                for (std::int32_t count = wanted[installing ? own.installed : own.carried]; count > 0; --count) {
                    if (!transfer(hub, Verb::take, item) || (installing && !make(own.install))) return false;
                }
            }
        }
        return true;
    }

    const Model& game_;
    const Model& model_;
    const CounterAbstraction& counters_;
    TravelCache travel_;
    Budget& budget_;
    Values values_;
};

}  // namespace

std::optional<Plan> concretize_path(const Model& game, const Model& model, AbstractGraph& graph, const Values& start,
                                    const std::vector<EdgeRef>& path, Budget& budget) {
    Concretizer concretizer(game, model, graph.counters(), start, budget);
    for (const MoveId id : model.anywhere) {
        if (model.moves[id].is_assumption() && graph.assumes_all()) concretizer.make(id);
    }
    for (const EdgeRef& edge : path) {
        if (graph.node(edge.from).junction) continue;
        const Values source = graph.values_of(edge.from);
        const Values before = graph.state_before(edge.from, edge.index);
        if (!(source[tier_var] == concrete ? concretizer.walk_to(before[place_var])
                                           : concretizer.set_up(source, before))) {
            return std::nullopt;
        }
        const MoveId move = graph.edge(edge.from, edge.index).move();
        if (move != no_move && &edge != &path.back() && !concretizer.make(move)) return std::nullopt;
    }
    return std::move(concretizer.plan);
}

}  // namespace waymark::detail::journey
