#include "projections/journey/softlocks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "projections/journey/proof/harmless.hpp"
#include "projections/journey/proof/retrace.hpp"

namespace waymark::detail::journey {

namespace {

using MoveKind = std::pair<Verb, std::int32_t>;

MoveKind kind_of(const Move& move) { return {move.verb, move.subject}; }

/// The edges of an atlas that may be fatal, and short paths to them.
class Suspects {
public:
    Suspects(const Model& model, const Atlas& atlas, Atlas::NodeId root)
        : model_(model), atlas_(atlas), root_(root), arrivals_(atlas.size()), queue_{root} {
        all_decided = atlas.node(root).complete;
        arrivals_[root] = {root, 0};
        // Paths of sure edges come first, since only those are certain to be retraced.
        for (const bool sure_only : {true, false}) {
            for (std::size_t next = 0; next < queue_.size(); ++next) visit(queue_[next], sure_only);
        }
    }

    [[nodiscard]] std::vector<Crossing> path_to(Crossing last) const {
        std::vector<Crossing> path{last};
        while (path.back().from != root_) path.push_back(arrivals_[path.back().from]);
        std::ranges::reverse(path);
        return path;
    }

    std::map<MoveKind, std::vector<Crossing>> by_move;
    /// Whether each node is known to be won or lost, so that no other edge hides a fatal move.
    bool all_decided = true;

private:
    void visit(Atlas::NodeId from, bool sure_only) {
        constexpr std::size_t most_a_move = 12;
        const Atlas::Node& source = atlas_.node(from);
        if (!source.may_win) return;
        if (!source.wins && !source.junction) all_decided = false;
        for (std::uint32_t index = 0; index < source.edge_count; ++index) {
            const Atlas::Edge& edge = atlas_.edge(from, index);
            if (sure_only && !edge.sure()) continue;
            const Atlas::Node& end = atlas_.node(edge.to);
            if (edge.move() != no_move && (source.complete ? !end.wins : !end.may_win)) {
                std::vector<Crossing>& known = by_move[kind_of(model_.moves[edge.move()])];
                const auto has_source = [&](const Crossing& other) { return other.from == from; };
                if (known.size() < most_a_move && std::ranges::none_of(known, has_source))
                    known.push_back({from, index});
            }
            // No node is reached from the lost one, so its number marks those not reached yet.
            if (arrivals_[edge.to].from != Atlas::lost_node) continue;
            arrivals_[edge.to] = {from, index};
            queue_.push_back(edge.to);
        }
    }

    const Model& model_;
    const Atlas& atlas_;
    Atlas::NodeId root_;
    std::vector<Crossing> arrivals_;
    std::vector<Atlas::NodeId> queue_;
};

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
        const Marks harmless = find_harmless(model_, start_, proving);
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
                if (!moves) continue;
                Cells cells = start_;
                for (const MoveId id : *moves) model_.make(cells, model_.moves[id]);
                if (is_fatal(cells, fatal, part)) convict({*moves, fatal});
            }
            settled = settled && !doubts_.contains(kind);
        }
        return settled;
    }

    bool is_fatal(const Cells& cells, MoveId id, Effort& effort) {
        const Move& move = model_.moves[id];
        if (model_.fate(cells) != Fate::open || !model_.offers_and_allows(cells, move) || effort.left() == 0)
            return false;
        Cells after = cells;
        model_.make(after, move);
        return !judge_.is_hopeless(cells) && judge_.decide(after, effort).no() && judge_.decide(cells, effort).yes();
    }

    void shorten(Softlock& softlock, std::uint64_t allowance) {
        Effort part(effort_, allowance);
        const auto accepts = [&](const Cells& cells) {
            Effort one(part, allowance / 8);
            return is_fatal(cells, softlock.fatal, one);
        };
        softlock.moves = solver_.polish(start_, softlock.moves, {.trials = 200'000, .accepts = accepts}, part);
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
