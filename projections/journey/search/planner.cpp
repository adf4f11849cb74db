#include "projections/journey/search/planner.hpp"

#include <algorithm>
#include <array>
#include <queue>

#include "projections/journey/search/novelty.hpp"
#include "projections/journey/search/rng.hpp"
#include "projections/journey/search/state_table.hpp"

namespace waymark::detail::journey {

namespace {

/// Longer plans are of no use to anyone, and a grind could make them any length.
constexpr std::int32_t most_repeats = 100'000;

/// From a state: walk to a place, make room for a move there if need be, and make it some times.
struct Step {
    std::uint32_t parent = 0;
    std::int32_t place = 0;
    MoveId move = no_move;
    MoveId before = no_move;
    std::int32_t times = 1;
};

/// Deferred evaluation: a step is queued under its parent's estimate, since most are never taken.
struct QueueEntry {
    std::int64_t estimate;
    std::int32_t distance;
    std::uint32_t serial;
    Step step;

    bool operator<(const QueueEntry& other) const {
        return std::tie(estimate, distance, serial) > std::tie(other.estimate, other.distance, other.serial);
    }
};

class Planner {
public:
    Planner(const Model& model, TravelCache& travel, Relaxation& relaxation, std::uint64_t seed)
        : model_(model),
          travel_(travel),
          relaxation_(relaxation),
          table_(model.variables.size()),
          rng_(seed),
          seed_(seed) {}

    Verdict run(const Values& start, Budget& budget, std::uint64_t patience) {
        const std::uint64_t cost = 1 + relaxation_.size() / 128;
        values_ = start;
        bool is_complete = true;
        for (Step step{.place = start[place_var]};; step = take_next()) {
            const auto [number, fresh] = table_.insert(values_);
            if (fresh) {
                steps_.push_back(step);
                const Outcome outcome = model_.outcome(values_);
                const bool is_in_range = model_.monotone || !model_.is_out_of_range(values_);
                is_complete = is_complete && is_in_range;
                if (is_in_range && outcome == Outcome::reached) return {true, plan_to(number)};
                if (is_in_range && outcome == Outcome::open && relaxation_.may_reach(values_)) expand(number);
            }
            if (queues_[0].empty() && queues_[1].empty()) return is_complete ? Verdict{false} : Verdict{};
            const std::uint64_t spent = (fresh ? cost : 1) + std::exchange(moves_made_, 0) / 16;
            stalled_ += spent;
            if (!budget.spend(bytes(), spent) || stalled_ > patience) return {};
        }
    }

private:
    [[nodiscard]] std::size_t bytes() const {
        return table_.bytes() + novelty_.levels() * values_.size() +
               2 * (queues_[0].size() + queues_[1].size() + steps_.size()) * sizeof(QueueEntry);
    }

    /// Takes turns between the preferred steps and the others, favouring the preferred while they make progress.
    Step take_next() {
        const bool preferred = !queues_[1].empty() && (credit_ > 0 || queues_[0].empty());
        credit_ += preferred ? -1 : 1;
        auto& queue = queues_[preferred ? 1 : 0];
        const Step step = queue.top().step;
        queue.pop();
        table_.unpack(step.parent, values_);
        perform(step, nullptr);
        return step;
    }

    void perform(const Step& step, Plan* plan) {
        if (plan != nullptr) travel_.reach(values_).append_walk(step.place, *plan);
        values_[place_var] = step.place;
        for (std::int32_t turn = step.before == no_move ? 0 : -1; turn < step.times && step.move != no_move; ++turn) {
            const MoveId id = turn < 0 ? step.before : step.move;
            if (model_.outcome(values_) != Outcome::open || !model_.allows(values_, model_.moves[id])) return;
            model_.make(values_, model_.moves[id]);
            ++moves_made_;
            if (plan != nullptr) plan->push_back({id});
        }
    }

    Plan plan_to(std::uint32_t number) {
        std::vector<Step> path;
        for (; number != 0; number = steps_[number].parent) path.push_back(steps_[number]);
        Plan plan;
        table_.unpack(0, values_);
        for (auto step = path.rbegin(); step != path.rend(); ++step) perform(*step, &plan);
        return plan;
    }

    void offer(bool preferred, const Step& step, std::int32_t penalty = 0) {
        const auto noise = static_cast<std::int32_t>(seed_ == 0 ? 0 : rng_.below(2 + seed_ % 4 * 2));
        queues_[preferred ? 1 : 0].push({estimate_ + penalty, reach_->distance[step.place] + noise, serials_++, step});
    }

    void expand(std::uint32_t number) {
        relaxation_.extract_plan(values_, relaxed_);
        avoid_conflicts();
        if (relaxed_.moves < best_) {
            best_ = relaxed_.moves;
            credit_ = 200;
            stalled_ = 0;
        }
        estimate_ = relaxed_.moves + novelty_.penalty(values_, relaxed_.moves);
        travel_.trim();
        reach_ = &travel_.reach(values_);
        const std::int32_t here = values_[place_var];
        const bool needs_room = offer_preferred(number, here);
        const auto offer_locals = [&](std::int32_t place, const std::vector<MoveId>& local_moves) {
            values_[place_var] = place;
            for (const MoveId id : local_moves) {
                const Move& move = model_.moves[id];
                if (!model_.allows(values_, move)) continue;
                const bool makes_room = needs_room && move.load < 0;
                if (makes_room || place == here) offer(makes_room, {number, place, id}, is_missed(move) ? 1 : 0);
            }
        };
        offer_locals(here, model_.anywhere);
        for (const std::int32_t place : reach_->places) {
            if (place == here || needs_room) offer_locals(place, model_.sites[place].local_moves);
            if (reach_->distance[place] == 1) offer(false, {number, place});
        }
        for (const Hop& hop : reach_->effectful) {
            const bool preferred = wanted_[model_.moves[hop.move].subject] != 0;
            if (preferred || hop.from == here) offer(preferred, {number, hop.from, hop.move});
        }
    }

    /// The relaxed game drops a thing to pass a door that is closed to it, and still has it on the other side. A plan
    /// that goes round is the better guide.
    void avoid_conflicts() {
        constexpr std::size_t most_withheld = 4;
        Relaxation::Overrides overrides;
        while (!relaxed_.conflicts.empty() && overrides.withheld.size() < most_withheld) {
            overrides.withheld.push_back(relaxed_.conflicts.back());
            relaxed_.conflicts.pop_back();
            if (relaxation_.may_reach(values_, overrides)) {
                relaxation_.extract_plan(values_, relaxed_);
            } else {
                overrides.withheld.pop_back();
            }
        }
    }

    /// Whether a move gives up something that the relaxed plan relies on.
    [[nodiscard]] bool is_missed(const Move& move) const {
        return move.verb != Verb::install && std::ranges::any_of(move.takes, [&](const Delta& delta) {
                   return std::ranges::find(relaxed_.relies_on, delta.var) != relaxed_.relies_on.end();
               });
    }

    /// Offers the relaxed plan's moves. Returns whether a full inventory is in the way of one.
    bool offer_preferred(std::uint32_t number, std::int32_t here) {
        wanted_.assign(model_.sites.size(), 0);
        bool needs_room = false;
        for (const auto& [id, times] : relaxed_.uses) {
            const Move& move = model_.moves[id];
            if (move.verb == Verb::go) {
                wanted_[move.subject] = 1;
                if (reach_->distance[move.subject] > 0) offer(true, {number, move.subject}, 1);
                continue;
            }
            const std::int32_t place = values_[place_var] = move.from == nowhere ? here : move.from;
            if (reach_->distance[place] < 0) continue;
            const MoveId rival = uninstall_for(move);
            if (rival != no_move ? values_[move.takes.front().var] > 0 : model_.allows(values_, move)) {
                offer(true, {number, place, id, rival, std::min(times, most_repeats)});
                if (times > 1) offer(true, {number, place, id});
            }
            const std::int32_t load = rival != no_move ? 1 : move.load;
            if (!model_.capacity || load <= 0 || values_[load_var] + load <= *model_.capacity) continue;
            needs_room = true;
        }
        return needs_room;
    }

    /// The move that empties the socket which an installation needs, if it is taken.
    [[nodiscard]] MoveId uninstall_for(const Move& move) const {
        if (move.verb != Verb::install) return no_move;
        for (const Variable var : move.absent) {
            if (values_[var] != 0) return model_.items[model_.variables[var].item].uninstall;
        }
        return no_move;
    }

    const Model& model_;
    TravelCache& travel_;
    Relaxation& relaxation_;
    StateTable table_;
    Novelty novelty_;
    Rng rng_;
    std::uint64_t seed_;
    std::vector<Step> steps_;  ///< By state: how it was reached.
    std::array<std::priority_queue<QueueEntry>, 2> queues_;
    std::uint32_t serials_ = 0;
    std::uint64_t moves_made_ = 0;  ///< By the last step.
    std::int64_t credit_ = 0;
    std::int64_t best_ = INT64_MAX;
    std::uint64_t stalled_ = 0;  ///< The budget spent since `best_` last fell.

    Values values_;
    RelaxedPlan relaxed_;
    std::int64_t estimate_ = 0;
    const Reach* reach_ = nullptr;
    Marks wanted_;
};

}  // namespace

Verdict find_plan(const Model& model, TravelCache& travel, Relaxation& relaxation, const Values& start, Budget& budget,
                  const PlanOptions& options) {
    return Planner(model, travel, relaxation, options.seed).run(start, budget, options.patience);
}

}  // namespace waymark::detail::journey
