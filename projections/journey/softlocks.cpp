#include "projections/journey/softlocks.hpp"

#include <algorithm>
#include <set>

#include "projections/journey/search/waypoints.hpp"
#include "projections/journey/softlocks/candidate_edges.hpp"
#include "projections/journey/softlocks/harmless.hpp"
#include "projections/journey/softlocks/state_graph.hpp"

namespace waymark::detail::journey {

namespace {

class SoftlockSearch {
public:
    SoftlockSearch(const Model& game, Solver& solver, const Values& start, Budget& budget)
        : game_(game),
          solver_(solver),
          verifier_(game),
          model_(solver.model()),
          start_(model_.project(start)),
          budget_(budget) {}

    Softlocks run(const Plan& winning) {
        Softlocks result;
        list_undecided();
        probe(winning);
        try_detours(winning);
        result.exhaustive = undecided_.empty();
        while (model_.exact && !result.exhaustive) {
            Budget exploring(budget_, budget_.left() / 4 * 3);
            const AbstractGraph::NodeId root = solver_.graph().explore(start_, exploring);
            result.exhaustive = examine(root) || undecided_.empty();
            if (result.exhaustive || !solver_.graph().node(root).complete || !solver_.refine_graph()) break;
        }
        std::size_t waiting = found_.size();
        for (Softlock& softlock : found_) {
            shorten(softlock, budget_.left() / waiting--);
            result.found.push_back(std::move(softlock));
        }
        std::ranges::sort(result.found, {},
                          [](const Softlock& softlock) { return std::pair(softlock.moves.size(), softlock.fatal); });
        return result;
    }

private:
    void list_undecided() {
        Budget proving(budget_, budget_.left() / 4);
        const Marks harmless = find_harmless(model_, solver_.travel(), solver_.relaxation(), start_, proving);
        for (MoveId id = 0; id < harmless.size(); ++id) {
            if (harmless[id] == 0 && model_.moves[id].enabled) undecided_.insert(kind_of(model_.moves[id]));
        }
    }

    void record(Softlock softlock) {
        undecided_.erase(kind_of(model_.moves[softlock.fatal]));
        found_.push_back(std::move(softlock));
    }

    /// Tries the moves on offer along a winning plan. That finds the commonest softlocks even in a game too large to
    /// explore.
    void probe(const Plan& winning) {
        Budget probing(budget_, budget_.left() / 8);
        Values values = start_;
        for (std::size_t done = 0; done < winning.size() && probing.left() > 0 && !undecided_.empty(); ++done) {
            const Move& next = model_.moves[winning[done]];
            if (next.verb != Verb::go || done + 1 == winning.size())
                probe_component(values, std::span(winning).first(done), probing);
            model_.make(values, next);
        }
    }

    void probe_component(const Values& values, std::span<const MoveId> so_far, Budget& probing) {
        solver_.travel().trim();
        const Reach& reach = solver_.travel().reach(values);
        Values after;
        const auto attempt = [&](std::int32_t place, MoveId id) {
            const Move& move = model_.moves[id];
            if (move.verb != Verb::go && (move.verb != Verb::use || move.takes.empty())) return;
            if (!undecided_.contains(kind_of(move))) return;
            after = values;
            after[place_var] = place;
            if (!model_.allows(after, move)) return;
            model_.make(after, move);
            if (!probing.spend(0, 1 + solver_.relaxation().size() / 256) || !solver_.is_dead_end(after)) return;
            Plan moves(so_far.begin(), so_far.end());
            reach.append_walk(place, moves);
            record({std::move(moves), id});
        };
        for (const Hop& hop : reach.exits) attempt(hop.from, hop.move);
        for (const MoveId id : model_.anywhere) attempt(values[place_var], id);
        for (const std::int32_t place : reach.component) {
            for (const MoveId id : model_.sites[place].local_moves) attempt(place, id);
        }
    }

    /// Leaves a winning plan, at a few points, to head straight for each move that is still undecided.
    void try_detours(const Plan& winning) {
        Budget detouring(budget_, std::min<std::uint64_t>(budget_.left() / 4, 128 * solver_.relaxation().size()));
        const std::vector<Waypoint> waypoints = waypoints_along(model_, start_, winning);
        for (MoveId id = 0; id < model_.moves.size() && detouring.left() > 0; ++id) {
            const Move& move = model_.moves[id];
            const bool may_be_fatal = move.verb == Verb::use ? !move.takes.empty() : move.route >= 0;
            if (may_be_fatal && undecided_.contains(kind_of(move))) try_detour_to(id, winning, waypoints, detouring);
        }
    }

    void try_detour_to(MoveId id, const Plan& winning, const std::vector<Waypoint>& waypoints, Budget& budget) {
        Solver to_move(game_, {model_.moves[id].precondition()});
        budget.spend(0, model_.moves.size() / 2);
        for (const Waypoint& waypoint : waypoints) {
            Budget quick(budget, to_move.relaxation().size());
            const std::optional<Plan> detour = to_move.plan(waypoint.values, quick).plan;
            if (!detour) continue;
            const Values there = model_.after(waypoint.values, *detour);
            Budget proving(budget, budget.left() / 4);
            if (!seems_fatal(there, id) || !is_fatal(there, id, proving)) continue;
            Plan moves(winning.begin(), winning.begin() + std::ptrdiff_t(waypoint.done));
            moves.insert(moves.end(), detour->begin(), detour->end());
            return record({std::move(moves), id});
        }
    }

    /// Finds an example for each candidate edge of the abstract graph. Returns whether all are decided.
    bool examine(AbstractGraph::NodeId root) {
        if (root == AbstractGraph::won_node) return true;
        AbstractGraph& graph = solver_.graph();
        const CandidateEdges candidates(model_, graph, root);
        bool settled = candidates.all_decided;
        for (const auto& [kind, edges] : candidates.by_move) {
            for (const EdgeRef& edge : edges) {
                if (!undecided_.contains(kind) || budget_.left() == 0) break;
                Budget part(budget_, budget_.left() / 8);
                const MoveId fatal = graph.edge(edge.from, edge.index).move();
                const auto moves = concretize_path(game_, model_, graph, start_, candidates.path_to(edge), part);
                if (moves && is_fatal(model_.after(start_, *moves), fatal, part)) record({*moves, fatal});
            }
            settled = settled && !undecided_.contains(kind);
        }
        return settled;
    }

    /// The state after a move, if it can be made and the game is not plainly lost already.
    std::optional<Values> try_move(const Values& values, MoveId id) {
        const Move& move = model_.moves[id];
        if (model_.outcome(values) != Outcome::open || !model_.offers_and_allows(values, move) ||
            verifier_.is_dead_end(values))
            return std::nullopt;
        Values after = values;
        model_.make(after, move);
        return after;
    }

    bool is_fatal(const Values& values, MoveId id, Budget& budget) {
        const auto after = budget.left() > 0 ? try_move(values, id) : std::nullopt;
        return after && verifier_.decide(*after, budget).no() && verifier_.decide(values, budget).yes();
    }

    /// Goes by the relaxed game alone, so the player may have been lost already.
    bool seems_fatal(const Values& values, MoveId id) {
        const auto after = try_move(values, id);
        return after && verifier_.is_dead_end(*after);
    }

    void shorten(Softlock& softlock, std::uint64_t allowance) {
        Budget part(budget_, allowance);
        const auto shortened = [&](const std::function<bool(const Values&)>& accepts) {
            return solver_.shorten_plan(start_, softlock.moves, {.trials = 200'000, .accepts = accepts}, part);
        };
        // The relaxed game usually suffices, and then only the final plan needs a search.
        if (seems_fatal(model_.after(start_, softlock.moves), softlock.fatal)) {
            Plan draft = shortened([&](const Values& values) { return seems_fatal(values, softlock.fatal); });
            if (draft == softlock.moves || is_fatal(model_.after(start_, draft), softlock.fatal, part)) {
                softlock.moves = std::move(draft);
                return;
            }
        }
        softlock.moves = shortened([&](const Values& values) {
            Budget one(part, allowance / 8);
            return is_fatal(values, softlock.fatal, one);
        });
    }

    const Model& game_;
    Solver& solver_;
    /// Checks the examples. It has an abstract graph of its own, which it may refine while the other is being read.
    Solver verifier_;
    const Model& model_;
    Values start_;
    Budget& budget_;
    /// The moves that are neither proved harmless nor shown to be fatal.
    std::set<MoveKind> undecided_;
    std::vector<Softlock> found_;
};

}  // namespace

Softlocks find_softlocks(const Model& game, Solver& solver, const Values& start, const Plan& winning, Budget& budget) {
    if (!solver.model().monotone) return softlocks_in_state_graph(solver, start, budget);
    return SoftlockSearch(game, solver, start, budget).run(winning);
}

}  // namespace waymark::detail::journey
