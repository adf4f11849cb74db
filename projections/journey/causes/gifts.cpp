#include "projections/journey/causes/gifts.hpp"

#include <algorithm>

#include "projections/journey/model/relevance.hpp"

namespace waymark::detail::journey {
namespace {

class GiftFinder {
public:
    GiftFinder(const Problem& problem, Solver& solver, Budget& budget)
        : solver_(solver),
          model_(solver.model()),
          relaxation_(solver.relaxation()),
          start_(model_.project(problem.values)),
          budget_(budget) {}

    Gifts run() {
        list_candidates();
        rank();
        // To hand over the ending itself explains nothing, so that is the last resort.
        std::vector<Candidate> endings;
        std::ranges::copy_if(candidates_, std::back_inserter(endings), &Candidate::is_ending);
        std::erase_if(candidates_, [](const Candidate& candidate) { return candidate.is_ending; });
        reserve_ = endings.empty() ? 0 : budget_.left() / 4;
        Gifts gifts = smallest_gifts();
        if (!gifts.all.empty() || endings.empty()) return gifts;
        reserve_ = 0;
        // Where the relaxed game can be won they are in the order of reach, and the last are the likeliest to do.
        if (!is_relaxed_lost_) std::ranges::reverse(endings);
        candidates_.insert(candidates_.begin(), endings.begin(), endings.end());
        return smallest_gifts();
    }

private:
    struct Candidate {
        /// As much as anything asks for.
        Delta ample;
        Relaxation::NodeId node = 0;
        /// It can be had once the candidates are given that it does not lead to itself.
        bool follows = false;
        /// With it, the player gets to where it comes from.
        bool is_locked_in = false;
        /// It is a flag that the win reads, or that merely follows from other gifts.
        bool is_ending = false;
        /// The lower, the likelier a cause.
        std::size_t order = 0;
    };

    [[nodiscard]] Values given(const Gift& gift) const {
        Values values = start_;
        for (const Delta& delta : gift) {
            values[delta.var] = std::min(values[delta.var] + delta.count, model_.variables[delta.var].ceiling);
            if (model_.capacity && model_.variables[delta.var].item >= 0) values[load_var] += delta.count;
        }
        return model_.project(std::move(values));
    }

    void explore(const Gift& gift) {
        budget_.spend(0, 1 + relaxation_.size() / 128);
        relaxation_.explore(given(gift), {});
    }

    [[nodiscard]] bool can_be_given(Variable var) const {
        using Role = VariableInfo::Role;
        const VariableInfo& info = model_.variables[var];
        return info.role == Role::carried || info.role == Role::balance ||
               (info.role == Role::monotone &&
                (info.measure == Measure::flag || info.measure == Measure::knows || info.measure == Measure::balance));
    }

    /// What even the relaxed game lacks; or, if that can be won, whatever bears on the win.
    void list_candidates() {
        is_relaxed_lost_ = !relaxation_.may_reach(start_);
        explore({});
        const Relevance relevance(model_, [](Variable) { return false; });
        std::map<Variable, Candidate> found;
        for (const Relaxation::Threshold& threshold : relaxation_.thresholds()) {
            if (threshold.is_negated || !can_be_given(threshold.var) || !relevance.matters(threshold.var)) continue;
            if (is_relaxed_lost_ && relaxation_.is_reached(threshold.node)) continue;
            Candidate& candidate =
                found.try_emplace(threshold.var, Candidate{{threshold.var, 1}, threshold.node}).first->second;
            candidate.ample.count = std::max(candidate.ample.count, threshold.number - start_[threshold.var]);
        }
        for (auto& [var, candidate] : found) {
            constexpr std::int64_t plenty = 4096;
            const VariableInfo& info = model_.variables[var];
            std::int64_t taken = 0;
            for (const Move& move : model_.moves) {
                if (move.verb == Verb::use && move.net(var) < 0)
                    taken -= move.net(var) * (move.absent.empty() ? plenty : 1);
            }
            const std::int64_t room =
                info.item >= 0 && model_.capacity ? std::max(*model_.capacity / 2, 1) : var_limit / 64;
            candidate.ample.count = static_cast<std::int32_t>(
                std::max<std::int64_t>(std::min(candidate.ample.count + taken, room), candidate.ample.count));
            candidates_.push_back(candidate);
        }
    }

    /// Where the relaxed game can be won, the fault lies with what it leaves aside: prohibitions, or else shortages.
    [[nodiscard]] std::size_t suspicion(Variable var) const {
        for (const Relaxation::Threshold& threshold : relaxation_.thresholds()) {
            if (threshold.is_negated && threshold.var == var) return 0;
        }
        const auto uses_up = [&](const Move& move) { return move.verb == Verb::use && move.net(var) < 0; };
        return std::ranges::any_of(model_.moves, uses_up) ? 1 : 2;
    }

    void rank() {
        const Relaxation::Nodes reached = relaxation_.reached();
        for (Candidate& candidate : candidates_) {
            const Variable var = candidate.ample.var;
            candidate.follows = model_.variables[var].only_rises();
            candidate.order = suspicion(var) * (reached.size() + 1) +
                              static_cast<std::size_t>(std::ranges::find(reached, candidate.node) - reached.begin());
            if (!is_relaxed_lost_ || budget_.left() == 0) continue;
            explore({candidate.ample});
            Gift others;
            for (const Candidate& other : candidates_) {
                if (!relaxation_.is_reached(other.node)) others.push_back(other.ample);
            }
            for (MoveId id = 0; id < model_.moves.size() && !candidate.is_locked_in; ++id) {
                const Move& move = model_.moves[id];
                const Relaxation::NodeId node = relaxation_.node_of(id);
                candidate.is_locked_in = node != Relaxation::none && relaxation_.is_reached(node) &&
                                         move.net(var) > 0 && move.verb != Verb::uninstall &&
                                         (move.verb != Verb::take || move.is_supplied(start_));
            }
            // The more it opens, the nearer it is to the root. A loop is likelier than a rare raw material just above.
            constexpr std::size_t benefit_of_a_loop = 2;
            candidate.order = others.size() + (candidate.is_locked_in ? 0 : benefit_of_a_loop);
            explore(others);
            candidate.follows = relaxation_.is_reached(candidate.node);
        }
        const Predicate& win = std::ranges::find(model_.goals, model_.win, &Goal::var)->predicate;
        for (Candidate& candidate : candidates_) {
            if (candidate.is_locked_in || model_.variables[candidate.ample.var].ceiling > 1) continue;
            candidate.is_ending = candidate.follows;
            win.each_threshold([&](const Predicate& leaf) { candidate.is_ending |= leaf.var == candidate.ample.var; });
        }
        std::ranges::sort(candidates_, {},
                          [](const Candidate& candidate) { return std::pair(candidate.order, candidate.ample.var); });
    }

    /// It may spend one of so many `shares` of the budget.
    bool mends(const Gift& gift, std::size_t shares) {
        Budget part(budget_, (budget_.left() - std::min(budget_.left(), reserve_)) / (shares + 1));
        const Values values = given(gift);
        part.spend(0, 1 + relaxation_.size() / 128);
        const Verdict verdict = solver_.is_dead_end(values) ? Verdict{false} : solver_.decide(values, part);
        was_undecided_ = was_undecided_ || !verdict.possible;
        return verdict.yes();
    }

    /// Lowers each count, by doubling from 1 and then by bisection.
    Gift lessened(Gift gift) {
        for (Delta& delta : gift) {
            std::int32_t enough = delta.count;
            for (std::int32_t too_few = 0; enough - too_few > 1;) {
                delta.count = std::min(2 * too_few + 1, too_few + (enough - too_few) / 2);
                (mends(gift, 16) ? enough : too_few) = delta.count;
            }
            delta.count = enough;
        }
        return gift;
    }

    Gifts smallest_gifts() {
        constexpr std::size_t most_gifts = 8;
        constexpr std::size_t shares = 12;
        Gifts gifts;
        const Candidate* first = nullptr;
        for (const Candidate& candidate : candidates_) {
            Gift gift{candidate.ample};
            if (gifts.all.size() == most_gifts || !mends(gift, shares)) continue;
            if (first == nullptr) first = &candidate;
            gifts.likeliest += candidate.order == first->order ? 1 : 0;
            gifts.all.push_back(lessened(std::move(gift)));
        }
        return gifts.all.empty() ? smallest_set() : gifts;
    }

    Gifts smallest_set() {
        Gift gift;
        for (const Candidate& candidate : candidates_) gift.push_back(candidate.ample);
        const auto thin_out = [&](const std::function<bool()>& suffices) {
            for (std::size_t at = gift.size(); at-- > 0;) {
                const Delta left_out = gift[at];
                gift.erase(gift.begin() + std::ptrdiff_t(at));
                if (!suffices()) gift.insert(gift.begin() + std::ptrdiff_t(at), left_out);
            }
        };
        const Gift all = gift;
        if (is_relaxed_lost_) thin_out([&] { return !solver_.is_dead_end(given(gift)); });
        if (is_relaxed_lost_ && mends(gift, 1)) return {{lessened(gift)}, 1};
        gift = all;
        if (!mends(gift, 4)) return {};
        was_undecided_ = false;
        thin_out([&] { return !was_undecided_ && mends(gift, 8); });
        if (was_undecided_) return {};
        return {{lessened(gift)}, 1};
    }

    Solver& solver_;
    const Model& model_;
    Relaxation& relaxation_;
    Values start_;
    Budget& budget_;
    std::uint64_t reserve_ = 0;  ///< Of the budget, for the last resort.
    bool is_relaxed_lost_ = false;
    bool was_undecided_ = false;
    std::vector<Candidate> candidates_;
};

}  // namespace

Gifts find_gifts(const Problem& problem, Solver& solver, Budget& budget) {
    return GiftFinder(problem, solver, budget).run();
}

}  // namespace waymark::detail::journey
