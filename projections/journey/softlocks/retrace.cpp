#include "projections/journey/softlocks/retrace.hpp"

#include <algorithm>

#include "projections/journey/search/planner.hpp"

namespace waymark::detail::journey {

namespace {

class Tracer {
public:
    Tracer(const Model& game, const Model& model, const Bounds& bounds, Cells start, Effort& effort)
        : game_(game), model_(model), bounds_(bounds), roads_(model), effort_(effort), cells_(std::move(start)) {}

    bool make(MoveId id) {
        if (model_.fate(cells_) != Fate::open || !model_.offers_and_allows(cells_, model_.moves[id])) return false;
        model_.make(cells_, model_.moves[id]);
        plan.push_back(id);
        return true;
    }

    bool stroll_to(std::int32_t place) {
        const Reach& reach = roads_.reach(cells_);
        if (reach.distance[place] < 0) return false;
        reach.append_stroll(place, plan);
        cells_[place_cell] = place;
        return true;
    }

    /// Gets to the place and hold of `wanted` by way of the hub of `pool`.
    bool stage(const Cells& pool, const Cells& wanted) {
        const std::int32_t hub = pool[place_cell];
        if (!unload_at(hub)) return false;
        std::vector<Test> end{Test::at(wanted[place_cell])};
        for (std::int32_t item = 0; item < std::ssize(model_.items); ++item) {
            const ItemCells& own = model_.items[item];
            const Cell pile = model_.sites[hub].piles[item];
            while (cells_[pile] < wanted[own.carried] + wanted[own.installed]) {
                if (!obtain(pool, item) || !unload_at(hub)) return false;
            }
            for (const Cell cell : {own.carried, own.installed}) {
                if (wanted[cell] > 0) end.push_back(Test::at_least(cell, wanted[cell]));
            }
        }
        return load_at(hub, wanted) && travel(Test::all(std::move(end)));
    }

    Plan plan;

private:
    static bool is_travel(const Move& move) {
        return move.verb == Verb::go || move.verb == Verb::install || move.verb == Verb::uninstall;
    }

    bool pursue(const Test& target, const Cells& from, const std::function<bool(const Move&)>& permits) {
        Quest quest{.target = target};
        for (MoveId id = 0; id < game_.moves.size(); ++id) {
            if (!permits(game_.moves[id])) quest.banned.push_back(id);
        }
        const Model errand = game_.focused(quest);
        Roads roads(errand);
        Relaxation relaxation(errand);
        Effort part(effort_, 64 * relaxation.size());
        const Verdict found = find_plan(errand, roads, relaxation, errand.adopt(from), part);
        return found.plan && std::ranges::all_of(*found.plan, [&](MoveId id) { return make(id); });
    }

    bool travel(const Test& target) {
        Cells there = cells_;
        for (const std::int32_t place : roads_.reach(cells_).places) {
            there[place_cell] = place;
            if (target.holds(there)) return stroll_to(place);
        }
        return pursue(target, cells_, is_travel);
    }

    /// Brings one more of an item to the hub: from another storage place, or from what can be made at will.
    bool obtain(const Cells& pool, std::int32_t item) {
        const Site& hub = model_.sites[pool[place_cell]];
        const auto is_plentiful = [&](const Lot& lot) {
            const std::int32_t taken = model_.meanings[lot.cell].item;
            return taken >= 0 && bounds_.is_any(pool, hub.piles[taken]);
        };
        // What is set aside for this stage stays out of the planner's sight.
        Cells from = cells_;
        for (std::int32_t other = 0; other <= item; ++other) {
            if (other == item || bounds_.is_any(pool, hub.piles[other])) from[hub.piles[other]] = 0;
        }
        const Test brought = Test::all({Test::at_least(model_.items[item].carried), Test::at(pool[place_cell])});
        return pursue(brought, from, [&](const Move& move) {
            if (move.verb == Verb::use) return move.absent.empty() && std::ranges::all_of(move.takes, is_plentiful);
            return is_travel(move) || (move.from != nowhere && model_.sites[move.from].storage);
        });
    }

    bool transfer(std::int32_t hub, Verb verb, std::int32_t item) {
        const auto is_it = [&](MoveId id) { return model_.moves[id].verb == verb && model_.moves[id].subject == item; };
        return make(*std::ranges::find_if(model_.sites[hub].deeds, is_it));
    }

    bool unload_at(std::int32_t hub) {
        if (!travel(Test::at(hub))) return false;
        for (const bool uninstalling : {false, true}) {
            for (std::int32_t item = 0; item < std::ssize(model_.items); ++item) {
                const ItemCells& own = model_.items[item];
                if (uninstalling && cells_[own.installed] != 0 && !make(own.uninstall)) return false;
                while (cells_[own.carried] > 0) {
                    if (!transfer(hub, Verb::drop, item)) return false;
                }
            }
        }
        return true;
    }

    bool load_at(std::int32_t hub, const Cells& wanted) {
        for (const bool installing : {true, false}) {
            for (std::int32_t item = 0; item < std::ssize(model_.items); ++item) {
                const ItemCells& own = model_.items[item];
                for (std::int32_t count = wanted[installing ? own.installed : own.carried]; count > 0; --count) {
                    if (!transfer(hub, Verb::take, item) || (installing && !make(own.install))) return false;
                }
            }
        }
        return true;
    }

    const Model& game_;
    const Model& model_;
    const Bounds& bounds_;
    Roads roads_;
    Effort& effort_;
    Cells cells_;
};

}  // namespace

std::optional<Plan> retrace(const Model& game, const Model& model, Atlas& atlas, const Cells& start,
                            const std::vector<Crossing>& path, Effort& effort) {
    Tracer tracer(game, model, atlas.bounds(), start, effort);
    for (const MoveId id : model.anywhere) {
        if (model.moves[id].is_assumption() && model.more_is_better()) tracer.make(id);
    }
    for (const Crossing& crossing : path) {
        if (atlas.node(crossing.from).junction) continue;
        const Cells source = atlas.cells_of(crossing.from);
        const Cells before = atlas.state_before(crossing.from, crossing.index);
        if (!(source[tier_cell] == loose ? tracer.stroll_to(before[place_cell]) : tracer.stage(source, before))) {
            return std::nullopt;
        }
        const MoveId move = atlas.edge(crossing.from, crossing.index).move();
        if (move != no_move && &crossing != &path.back() && !tracer.make(move)) return std::nullopt;
    }
    return std::move(tracer.plan);
}

}  // namespace waymark::detail::journey
