#include "projections/journey/search/planner.hpp"

#include <algorithm>
#include <array>
#include <queue>

#include "projections/journey/search/dice.hpp"
#include "projections/journey/search/novelty.hpp"
#include "projections/journey/search/state_table.hpp"

namespace waymark::detail::journey {

namespace {

/// Longer plans are of no use to anyone, and a grind could make them any length.
constexpr std::int32_t most_repeats = 100'000;

/// From a state: stroll to a place, make room for a move there if need be, and make it some times.
struct Step {
    std::uint32_t parent = 0;
    std::int32_t place = 0;
    MoveId move = no_move;
    MoveId before = no_move;
    std::int32_t times = 1;
};

/// A step waits under its parent's estimate, since most are never taken and need none of their own.
struct Waiting {
    std::int64_t estimate;
    std::int32_t distance;
    std::uint32_t ticket;
    Step step;

    bool operator<(const Waiting& other) const {
        return std::tie(estimate, distance, ticket) > std::tie(other.estimate, other.distance, other.ticket);
    }
};

class Planner {
public:
    Planner(const Model& model, Roads& roads, Relaxation& relaxation, std::uint64_t seed)
        : model_(model),
          roads_(roads),
          relaxation_(relaxation),
          table_(model.meanings.size()),
          dice_(seed),
          seed_(seed) {}

    Verdict run(const Cells& start, Effort& effort, std::uint64_t patience) {
        const std::uint64_t cost = 1 + relaxation_.size() / 128;
        cells_ = start;
        for (Step step{.place = start[place_cell]};; step = take_next()) {
            const auto [number, fresh] = table_.insert(cells_);
            if (fresh) {
                steps_.push_back(step);
                const Fate fate = model_.fate(cells_);
                if (fate == Fate::reached) return {true, plan_to(number)};
                if (fate == Fate::open && relaxation_.hopeful(cells_)) expand(number);
            }
            if (queues_[0].empty() && queues_[1].empty()) return {false};
            stalled_ += fresh ? cost : 1;
            if (!effort.spend(bytes(), fresh ? cost : 1) || stalled_ > patience) return {};
        }
    }

private:
    [[nodiscard]] std::size_t bytes() const {
        return table_.bytes() + novelty_.levels() * cells_.size() +
               2 * (queues_[0].size() + queues_[1].size() + steps_.size()) * sizeof(Waiting);
    }

    /// Takes turns between the advised steps and the others, favouring the advised while they make progress.
    Step take_next() {
        const bool advised = !queues_[1].empty() && (credit_ > 0 || queues_[0].empty());
        credit_ += advised ? -1 : 1;
        auto& queue = queues_[advised ? 1 : 0];
        const Step step = queue.top().step;
        queue.pop();
        table_.unpack(step.parent, cells_);
        perform(step, nullptr);
        return step;
    }

    void perform(const Step& step, Plan* plan) {
        if (plan != nullptr) roads_.reach(cells_).append_stroll(step.place, *plan);
        cells_[place_cell] = step.place;
        for (std::int32_t turn = step.before == no_move ? 0 : -1; turn < step.times && step.move != no_move; ++turn) {
            const MoveId id = turn < 0 ? step.before : step.move;
            if (model_.fate(cells_) != Fate::open || !model_.allows(cells_, model_.moves[id])) return;
            model_.make(cells_, model_.moves[id]);
            if (plan != nullptr) plan->push_back(id);
        }
    }

    Plan plan_to(std::uint32_t number) {
        std::vector<Step> path;
        for (; number != 0; number = steps_[number].parent) path.push_back(steps_[number]);
        Plan plan;
        table_.unpack(0, cells_);
        for (auto step = path.rbegin(); step != path.rend(); ++step) perform(*step, &plan);
        return plan;
    }

    void offer(bool advised, const Step& step, std::int32_t handicap = 0) {
        const auto noise = static_cast<std::int32_t>(seed_ == 0 ? 0 : dice_.roll(2 + seed_ % 4 * 2));
        queues_[advised ? 1 : 0].push({estimate_ + handicap, reach_->distance[step.place] + noise, tickets_++, step});
    }

    void expand(std::uint32_t number) {
        relaxation_.advise(cells_, advice_);
        if (advice_.moves < best_) {
            best_ = advice_.moves;
            credit_ = 200;
            stalled_ = 0;
        }
        estimate_ = advice_.moves + novelty_.handicap(cells_, advice_.moves);
        roads_.trim();
        reach_ = &roads_.reach(cells_);
        const std::int32_t here = cells_[place_cell];
        const bool needs_room = offer_advised(number, here);
        const auto offer_deeds = [&](std::int32_t place, const std::vector<MoveId>& deeds) {
            cells_[place_cell] = place;
            for (const MoveId id : deeds) {
                const Move& move = model_.moves[id];
                if (!model_.allows(cells_, move)) continue;
                const bool makes_room = needs_room && move.load < 0;
                if (makes_room || place == here) offer(makes_room, {number, place, id}, is_missed(move) ? 1 : 0);
            }
        };
        offer_deeds(here, model_.anywhere);
        for (const std::int32_t place : reach_->places) {
            if (place == here || needs_room) offer_deeds(place, model_.sites[place].deeds);
            if (reach_->distance[place] == 1) offer(false, {number, place});
        }
        for (const Hop& hop : reach_->eventful) {
            const bool advised = wanted_[model_.moves[hop.move].subject] != 0;
            if (advised || hop.from == here) offer(advised, {number, hop.from, hop.move});
        }
    }

    /// Whether a move gives up something that the relaxed plan relies on.
    [[nodiscard]] bool is_missed(const Move& move) const {
        return move.verb != Verb::install && std::ranges::any_of(move.takes, [&](const Lot& lot) {
                   return std::ranges::find(advice_.relies_on, lot.cell) != advice_.relies_on.end();
               });
    }

    /// Offers the relaxed plan's moves. Returns whether a full hold is in the way of one.
    bool offer_advised(std::uint32_t number, std::int32_t here) {
        wanted_.assign(model_.sites.size(), 0);
        bool needs_room = false;
        for (const auto& [id, times] : advice_.uses) {
            const Move& move = model_.moves[id];
            if (move.verb == Verb::go) {
                wanted_[move.subject] = 1;
                if (reach_->distance[move.subject] > 0) offer(true, {number, move.subject}, 1);
                continue;
            }
            const std::int32_t place = cells_[place_cell] = move.from == nowhere ? here : move.from;
            if (reach_->distance[place] < 0) continue;
            const MoveId rival = rival_of(move);
            if (rival != no_move ? cells_[move.takes.front().cell] > 0 : model_.allows(cells_, move)) {
                offer(true, {number, place, id, rival, std::min(times, most_repeats)});
                if (times > 1) offer(true, {number, place, id});
            }
            const std::int32_t load = rival != no_move ? 1 : move.load;
            if (!model_.capacity || load <= 0 || cells_[load_cell] + load <= *model_.capacity) continue;
            needs_room = true;
        }
        return needs_room;
    }

    /// The move that empties the socket which an installation needs, if it is taken.
    [[nodiscard]] MoveId rival_of(const Move& move) const {
        if (move.verb != Verb::install) return no_move;
        for (const Cell cell : move.absent) {
            if (cells_[cell] != 0) return model_.items[model_.meanings[cell].item].uninstall;
        }
        return no_move;
    }

    const Model& model_;
    Roads& roads_;
    Relaxation& relaxation_;
    StateTable table_;
    Novelty novelty_;
    Dice dice_;
    std::uint64_t seed_;
    std::vector<Step> steps_;  ///< By state: how it was reached.
    std::array<std::priority_queue<Waiting>, 2> queues_;
    std::uint32_t tickets_ = 0;
    std::int64_t credit_ = 0;
    std::int64_t best_ = INT64_MAX;
    std::uint64_t stalled_ = 0;  ///< The effort spent since `best_` last fell.

    Cells cells_;
    Advice advice_;
    std::int64_t estimate_ = 0;
    const Reach* reach_ = nullptr;
    Marks wanted_;
};

}  // namespace

Verdict find_plan(const Model& model, Roads& roads, Relaxation& relaxation, const Cells& start, Effort& effort,
                  const PlanOptions& options) {
    return Planner(model, roads, relaxation, options.seed).run(start, effort, options.patience);
}

}  // namespace waymark::detail::journey
