#include "projections/journey/softlocks.hpp"

#include <algorithm>
#include <set>

#include "projections/journey/search/stops.hpp"
#include "projections/journey/softlocks/harmless.hpp"
#include "projections/journey/softlocks/suspects.hpp"

namespace waymark::detail::journey {

namespace {

class Hunt {
public:
    Hunt(const Model& game, Solver& solver, const Cells& start, Effort& effort)
        : game_(game),
          solver_(solver),
          judge_(game),
          model_(solver.model()),
          start_(model_.adopt(start)),
          effort_(effort) {}

    Softlocks run(const Plan& winning) {
        Softlocks result;
        list_doubts();
        probe(winning);
        tempt(winning);
        result.exhaustive = doubts_.empty();
        while (model_.faithful && !result.exhaustive) {
            Effort exploring(effort_, effort_.left() / 4 * 3);
            const Atlas::NodeId root = solver_.atlas().explore(start_, exploring);
            result.exhaustive = examine(root) || doubts_.empty();
            if (result.exhaustive || !solver_.atlas().node(root).complete || !solver_.refine_atlas()) break;
        }
        std::size_t waiting = found_.size();
        for (Softlock& softlock : found_) {
            shorten(softlock, effort_.left() / waiting--);
            result.found.push_back(std::move(softlock));
        }
        std::ranges::sort(result.found, {},
                          [](const Softlock& softlock) { return std::pair(softlock.moves.size(), softlock.fatal); });
        return result;
    }

private:
    void list_doubts() {
        Effort proving(effort_, effort_.left() / 4);
        const Marks harmless = find_harmless(model_, solver_.roads(), solver_.relaxation(), start_, proving);
        for (MoveId id = 0; id < harmless.size(); ++id) {
            if (harmless[id] == 0 && model_.moves[id].enabled) doubts_.insert(kind_of(model_.moves[id]));
        }
    }

    void convict(Softlock softlock) {
        doubts_.erase(kind_of(model_.moves[softlock.fatal]));
        found_.push_back(std::move(softlock));
    }

    /// Tries the moves that beckon along a winning plan. That finds the commonest traps even in a game too large to
    /// explore.
    void probe(const Plan& winning) {
        Effort probing(effort_, effort_.left() / 8);
        Cells cells = start_;
        for (std::size_t done = 0; done < winning.size() && probing.left() > 0 && !doubts_.empty(); ++done) {
            const Move& next = model_.moves[winning[done]];
            if (next.verb != Verb::go || done + 1 == winning.size())
                probe_zone(cells, std::span(winning).first(done), probing);
            model_.make(cells, next);
        }
    }

    void probe_zone(const Cells& cells, std::span<const MoveId> so_far, Effort& probing) {
        solver_.roads().trim();
        const Reach& reach = solver_.roads().reach(cells);
        Cells after;
        const auto attempt = [&](std::int32_t place, MoveId id) {
            const Move& move = model_.moves[id];
            if (move.verb != Verb::go && (move.verb != Verb::use || move.takes.empty())) return;
            if (!doubts_.contains(kind_of(move))) return;
            after = cells;
            after[place_cell] = place;
            if (!model_.allows(after, move)) return;
            model_.make(after, move);
            if (!probing.spend(0, 1 + solver_.relaxation().size() / 256) || !solver_.is_hopeless(after)) return;
            Plan moves(so_far.begin(), so_far.end());
            reach.append_stroll(place, moves);
            convict({std::move(moves), id});
        };
        for (const Hop& hop : reach.exits) attempt(hop.from, hop.move);
        for (const MoveId id : model_.anywhere) attempt(cells[place_cell], id);
        for (const std::int32_t place : reach.zone) {
            for (const MoveId id : model_.sites[place].deeds) attempt(place, id);
        }
    }

    /// Leaves a winning plan, at a few points, to head straight for each move that is still in doubt.
    void tempt(const Plan& winning) {
        Effort tempting(effort_, std::min<std::uint64_t>(effort_.left() / 4, 128 * solver_.relaxation().size()));
        const std::vector<Stop> stops = stops_along(model_, start_, winning);
        for (MoveId id = 0; id < model_.moves.size() && tempting.left() > 0; ++id) {
            const Move& move = model_.moves[id];
            const bool beckons = move.verb == Verb::use ? !move.takes.empty() : move.route >= 0;
            if (beckons && doubts_.contains(kind_of(move))) tempt_with(id, winning, stops, tempting);
        }
    }

    void tempt_with(MoveId id, const Plan& winning, const std::vector<Stop>& stops, Effort& effort) {
        Solver chance(game_, {model_.moves[id].precondition()});
        effort.spend(0, model_.moves.size() / 2);
        for (const Stop& stop : stops) {
            Effort glance(effort, chance.relaxation().size());
            const std::optional<Plan> detour = chance.plan(stop.cells, glance).plan;
            if (!detour) continue;
            const Cells there = model_.after(stop.cells, *detour);
            Effort proving(effort, effort.left() / 4);
            if (!seems_fatal(there, id) || !is_fatal(there, id, proving)) continue;
            Plan moves(winning.begin(), winning.begin() + std::ptrdiff_t(stop.done));
            moves.insert(moves.end(), detour->begin(), detour->end());
            return convict({std::move(moves), id});
        }
    }

    /// Finds an example for each move that the atlas suspects. Returns whether that leaves no doubt.
    bool examine(Atlas::NodeId root) {
        if (root == Atlas::won_node) return true;
        Atlas& atlas = solver_.atlas();
        const Suspects suspects(model_, atlas, root);
        bool settled = suspects.all_decided;
        for (const auto& [kind, crossings] : suspects.by_move) {
            for (const Crossing& crossing : crossings) {
                if (!doubts_.contains(kind) || effort_.left() == 0) break;
                Effort part(effort_, effort_.left() / 8);
                const MoveId fatal = atlas.edge(crossing.from, crossing.index).move();
                const auto moves = retrace(game_, model_, atlas, start_, suspects.path_to(crossing), part);
                if (moves && is_fatal(model_.after(start_, *moves), fatal, part)) convict({*moves, fatal});
            }
            settled = settled && !doubts_.contains(kind);
        }
        return settled;
    }

    /// The state after a move, if it can be made and the game is not plainly lost already.
    std::optional<Cells> risk(const Cells& cells, MoveId id) {
        const Move& move = model_.moves[id];
        if (model_.fate(cells) != Fate::open || !model_.offers_and_allows(cells, move) || judge_.is_hopeless(cells))
            return std::nullopt;
        Cells after = cells;
        model_.make(after, move);
        return after;
    }

    bool is_fatal(const Cells& cells, MoveId id, Effort& effort) {
        const auto after = effort.left() > 0 ? risk(cells, id) : std::nullopt;
        return after && judge_.decide(*after, effort).no() && judge_.decide(cells, effort).yes();
    }

    /// Goes by the relaxed game alone, so the player may have been lost already.
    bool seems_fatal(const Cells& cells, MoveId id) {
        const auto after = risk(cells, id);
        return after && judge_.is_hopeless(*after);
    }

    void shorten(Softlock& softlock, std::uint64_t allowance) {
        Effort part(effort_, allowance);
        const auto polished = [&](const std::function<bool(const Cells&)>& accepts) {
            return solver_.polish(start_, softlock.moves, {.trials = 200'000, .accepts = accepts}, part);
        };
        // The relaxed game is usually judge enough, and then only the last draft needs a search.
        if (seems_fatal(model_.after(start_, softlock.moves), softlock.fatal)) {
            Plan draft = polished([&](const Cells& cells) { return seems_fatal(cells, softlock.fatal); });
            if (draft == softlock.moves || is_fatal(model_.after(start_, draft), softlock.fatal, part)) {
                softlock.moves = std::move(draft);
                return;
            }
        }
        softlock.moves = polished([&](const Cells& cells) {
            Effort one(part, allowance / 8);
            return is_fatal(cells, softlock.fatal, one);
        });
    }

    const Model& game_;
    Solver& solver_;
    /// Checks the examples. It has an atlas of its own, which it may refine while the other is being read.
    Solver judge_;
    const Model& model_;
    Cells start_;
    Effort& effort_;
    /// The moves that are neither proved harmless nor shown to be fatal.
    std::set<MoveKind> doubts_;
    std::vector<Softlock> found_;
};

}  // namespace

Softlocks find_softlocks(const Model& game, Solver& solver, const Cells& start, const Plan& winning, Effort& effort) {
    return Hunt(game, solver, start, effort).run(winning);
}

}  // namespace waymark::detail::journey
