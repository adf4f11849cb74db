#include "projections/journey/softlocks.hpp"

#include <algorithm>
#include <set>

#include "projections/journey/search/waypoints.hpp"
#include "projections/journey/softlocks/candidate_edges.hpp"
#include "projections/journey/softlocks/case_split.hpp"
#include "projections/journey/softlocks/harmless.hpp"
#include "projections/journey/softlocks/probes.hpp"
#include "projections/journey/softlocks/way_back.hpp"

namespace waymark::detail::journey {

namespace {

class SoftlockSearch {
public:
    SoftlockSearch(const Model& game, Solver& solver, const Values& start, const Plan& winning, Budget& budget)
        : game_(game),
          solver_(solver),
          verifier_(game),
          model_(solver.model()),
          start_(model_.project(start)),
          winning_(winning),
          budget_(budget) {}

    Softlocks run() {
        Softlocks result;
        list_undecided();
        probe();
        if (!undecided_.empty() && CaseSplit::suits(model_)) split_cases();
        try_detours();
        result.exhaustive = undecided_.empty() || explore_abstractly();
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
        harmless_ = find_harmless(solver_, start_, proving);
        for (MoveId id = 0; id < harmless_.size(); ++id) {
            if (harmless_[id] == 0 && model_.moves[id].enabled) undecided_.insert(kind_of(model_.moves[id]));
        }
    }

    void record(Softlock softlock) {
        undecided_.erase(kind_of(model_.moves[softlock.fatal]));
        found_.push_back(std::move(softlock));
    }

    [[nodiscard]] bool is_open(MoveId id) const {
        return harmless_[id] == 0 && undecided_.contains(kind_of(model_.moves[id]));
    }

    /// Asks the relaxation, which finds the commonest softlocks even in a game too large to explore.
    void probe() {
        if (undecided_.empty()) return;
        Budget probing(budget_, budget_.left() / 8);
        TravelCache travel(model_);
        each_probe(
            model_, travel, start_, winning_, [&](MoveId id) { return is_open(id); },
            [&](const Probe& found) {
                if (is_lost(found.after, probing)) {
                    Plan moves = found.lead_up();
                    Budget proving(probing, probing.left() / 4);
                    if (!found.drops || is_fatal(model_.after(start_, moves), found.move, proving))
                        record({std::move(moves), found.move});
                }
                return probing.left() > 0 && !undecided_.empty();
            });
    }

    bool is_lost(const Values& after, Budget& budget) {
        return budget.spend(0, 1 + solver_.relaxation().size() / 256) && solver_.is_dead_end(after);
    }

    void split_cases() {
        Budget splitting(budget_, budget_.left() / 4 * 3);
        CaseSplit cases(solver_, start_, splitting);
        std::vector<Hop> doubtful;
        for (std::int32_t place = 0; place < std::ssize(model_.sites); ++place) {
            const Site& site = model_.sites[place];
            for (const auto* offered : {&site.go_moves, &site.local_moves, &model_.anywhere}) {
                for (const MoveId id : *offered) doubtful.push_back({place, id});
            }
        }
        // The easy moves are settled first, so that a hard one does not use up their share.
        for (const std::uint64_t shares : {256U, 16U, 1U}) {
            std::erase_if(doubtful, [&](const Hop& hop) {
                if (!is_open(hop.move)) return true;
                Verdict fatal = cases.is_ever_fatal(hop, splitting.left() / shares);
                if (fatal.plan) record({std::move(*fatal.plan), hop.move});
                return fatal.possible.has_value();
            });
        }
        std::ranges::fill(harmless_, 1);
        for (const Hop& hop : doubtful) harmless_[hop.move] = 0;
        std::set<MoveKind> left;
        for (const Hop& hop : doubtful) {
            if (is_open(hop.move)) left.insert(kind_of(model_.moves[hop.move]));
        }
        undecided_ = std::move(left);
    }

    /// Leaves a winning plan, at a few points, to head straight for each move that is still undecided. Routes come
    /// first, and only those that may have no way back.
    void try_detours() {
        Budget detouring(budget_, std::min<std::uint64_t>(budget_.left() / 4, 128 * solver_.relaxation().size()));
        std::vector<Waypoint> waypoints = waypoints_along(model_, start_, winning_);
        // Heading there from the start, the player brings the least.
        waypoints.insert(waypoints.begin(), {0, start_});
        for (MoveId id = 0; id < model_.moves.size() && detouring.left() > 0; ++id) {
            const Move& move = model_.moves[id];
            if (!is_open(id) ||
                (move.verb != Verb::go && (move.verb != Verb::use || (model_.monotone && move.takes.empty()))))
                continue;
            if (move.verb == Verb::go &&
                (move.route < 0 || can_surely_walk(model_, move.subject, move.from,
                                                   Predicate::all({move.predicate, model_.sites[move.from].entry}))))
                continue;
            try_detour_to(id, waypoints, detouring);
        }
    }

    void try_detour_to(MoveId id, const std::vector<Waypoint>& waypoints, Budget& budget) {
        Solver to_move(game_, {model_.moves[id].precondition()});
        budget.spend(0, model_.moves.size() / 2);
        for (const Waypoint& waypoint : waypoints) {
            Budget quick(budget, to_move.relaxation().size() * (waypoint.done == 0 ? 4 : 1));
            const std::optional<Plan> detour = to_move.plan(waypoint.values, quick).plan;
            if (!detour) continue;
            const Values there = model_.after(waypoint.values, *detour);
            Budget proving(budget, budget.left() / 4);
            const std::optional<Values> after = try_move(there, id);
            if (!after || !is_lost(*after, proving) || !is_fatal(there, id, proving)) continue;
            Plan moves(winning_.begin(), winning_.begin() + std::ptrdiff_t(waypoint.done));
            moves.insert(moves.end(), detour->begin(), detour->end());
            return record({std::move(moves), id});
        }
    }

    /// Returns whether it was exhaustive.
    bool explore_abstractly() {
        while (model_.exact) {
            Budget exploring(budget_, allowance_to_explore());
            const AbstractGraph::NodeId root = solver_.graph().explore(start_, exploring);
            if (examine(root) || undecided_.empty()) return true;
            if (!solver_.graph().node(root).complete || !solver_.refine_graph()) break;
        }
        return false;
    }

    /// Among thousands of moves a state takes longer, and there is little hope of seeing them all.
    [[nodiscard]] std::uint64_t allowance_to_explore() const {
        return budget_.left() / 4 * 3 / (1 + model_.moves.size() / 1024 * 4);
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
        return after && verifier_.decide(*after, budget).no() &&
               (resumes(values) || verifier_.decide(values, budget).yes());
    }

    /// Whether the known plan still wins, once the player has picked up what lies at their feet.
    bool resumes(Values values) {
        for (const MoveId id : model_.sites[values[place_var]].local_moves) {
            const Move& move = model_.moves[id];
            const bool was_dropped =
                move.verb == Verb::take && values[move.takes.front().var] > start_[move.takes.front().var];
            if (was_dropped && model_.allows(values, move)) model_.make(values, move);
        }
        return refit(model_, verifier_.travel(), start_, winning_, values, 1).has_value();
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
    const Plan& winning_;
    Budget& budget_;
    /// The moves that are neither proved harmless nor shown to be fatal.
    std::set<MoveKind> undecided_;
    Marks harmless_;
    std::vector<Softlock> found_;
};

}  // namespace

Softlocks find_softlocks(const Model& game, Solver& solver, const Values& start, const Plan& winning, Budget& budget) {
    return SoftlockSearch(game, solver, start, winning, budget).run();
}

}  // namespace waymark::detail::journey
