#include "projections/journey/softlocks/probes.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "projections/journey/softlocks/way_back.hpp"

namespace waymark::detail::journey {
namespace {

class Prober {
public:
    Prober(const Model& model, TravelCache& travel, const std::function<bool(MoveId)>& wanted,
           const std::function<bool(const Probe&)>& visit)
        : model_(model), travel_(travel), wanted_(wanted), visit_(visit), one_ways_(model.sites.size()) {
        for (std::int32_t place = 0; place < std::ssize(model.sites); ++place) {
            if (!model.sites[place].storage) continue;
            for (const MoveId id : model.sites[place].go_moves) {
                const Move& move = model.moves[id];
                if (wanted(id) && !can_surely_walk(model, move.subject, place, move.predicate))
                    one_ways_[place].push_back(id);
            }
        }
    }

    void run(Values values, const Plan& winning) {
        for (std::size_t done = 0; done < winning.size() && goes_on_; ++done) {
            so_far_ = std::span(winning).first(done);
            Values next = values;
            model_.make(next, winning[done]);
            travel_.trim();
            const bool is_walk = model_.moves[winning[done].move].verb == Verb::go;
            if (!is_walk || done + 1 == winning.size() || travel_.reach(next).distance[values[place_var]] < 0)
                probe_component(values);
            values = std::move(next);
        }
    }

private:
    void probe_component(const Values& values) {
        constexpr int most_leavings = 2;
        const Reach& reach = travel_.reach(values);
        for (const Hop& hop : reach.exits) attempt(values, reach, hop);
        for (const MoveId id : model_.anywhere) attempt(values, reach, {values[place_var], id});
        for (const std::int32_t place : reach.component) {
            for (const MoveId id : model_.sites[place].local_moves) {
                const Move& move = model_.moves[id];
                if (!move.is_supplied(values)) continue;
                attempt(values, reach, {place, id});
                for (std::size_t at = 0; move.verb == Verb::drop && at < one_ways_[place].size(); ++at) {
                    int& tries = leavings_[{id, one_ways_[place][at]}];
                    if (tries < most_leavings && attempt(values, reach, {place, one_ways_[place][at]}, id)) ++tries;
                }
            }
        }
    }

    [[nodiscard]] bool may_be_fatal(const Move& move) const {
        if (move.verb == Verb::go) return true;
        if (model_.monotone) return move.verb == Verb::use && !move.takes.empty();
        return move.verb != Verb::drop && (move.verb != Verb::take || !model_.sites[move.from].storage);
    }

    /// Returns whether the move could be made.
    bool attempt(const Values& values, const Reach& reach, Hop hop, MoveId drop = no_move) {
        const Move& move = model_.moves[hop.move];
        if (!goes_on_ || !may_be_fatal(move) || !wanted_(hop.move)) return false;
        after_ = values;
        after_[place_var] = hop.from;
        if (drop != no_move) model_.make(after_, PlanStep{drop});
        if (!model_.allows(after_, move)) return false;
        model_.make(after_, move);
        if (drop != no_move && travel_.reach(after_).distance[hop.from] >= 0) return true;
        const auto lead_up = [&] {
            Plan moves(so_far_.begin(), so_far_.end());
            reach.append_walk(hop.from, moves);
            if (drop != no_move) moves.push_back({drop});
            return moves;
        };
        goes_on_ = visit_({hop.move, after_, drop != no_move, lead_up});
        return true;
    }

    const Model& model_;
    TravelCache& travel_;
    std::function<bool(MoveId)> wanted_;
    std::function<bool(const Probe&)> visit_;
    /// By storage place: the `go` moves from it that may have no way back.
    std::vector<std::vector<MoveId>> one_ways_;
    /// By drop and `go`: how often the two have been tried.
    std::map<std::pair<MoveId, MoveId>, int> leavings_;
    std::span<const PlanStep> so_far_;
    Values after_;
    bool goes_on_ = true;
};

}  // namespace

void each_probe(const Model& model, TravelCache& travel, Values values, const Plan& winning,
                const std::function<bool(MoveId)>& wanted, const std::function<bool(const Probe&)>& visit) {
    Prober(model, travel, wanted, visit).run(std::move(values), winning);
}

}  // namespace waymark::detail::journey
