#include "projections/journey/search/polish.hpp"

#include <algorithm>

#include "projections/journey/search/dice.hpp"

namespace waymark::detail::journey {

namespace {

/// A move of a plan that is no mere stroll; or, without a move, a stroll to a place.
struct Errand {
    MoveId move = no_move;
    std::int32_t place = nowhere;
};
using Errands = std::vector<Errand>;

/// Plays errands, finding the strolls between them.
class Runner {
public:
    Runner(const Model& model, Roads& roads) : model_(model), roads_(roads) {}

    Errands errands_of(Cells cells, const Plan& plan) {
        Errands errands;
        bool strolled = false;
        for (const MoveId id : plan) {
            const Move& move = model_.moves[id];
            Cells unchanged = cells;
            if (move.verb == Verb::go) unchanged[place_cell] = move.subject;
            if (strolled && move.verb != Verb::go && move.from == nowhere)
                errands.push_back({no_move, cells[place_cell]});
            model_.make(cells, move);
            strolled = move.verb == Verb::go && cells == unchanged;
            if (!strolled) errands.push_back({id});
        }
        if (strolled) errands.push_back({no_move, cells[place_cell]});
        return errands;
    }

    /// How many moves it took; or -1, with nothing changed, if it cannot be done now.
    std::int32_t run(Cells& cells, const Errand& errand, Plan* plan = nullptr) {
        trials += 1 + cells.size() / 1024;
        if (errand.move != no_move && !is_supplied(cells, model_.moves[errand.move])) return -1;
        const Hop hop = errand.move == no_move ? Hop{errand.place} : nearest(cells, errand.move);
        if (hop.from == nowhere) return -1;
        std::int32_t moves = 0;
        if (hop.from != cells[place_cell]) {
            const Reach& reach = roads_.reach(cells);
            moves = reach.distance[hop.from];
            if (moves < 0) return -1;
            if (plan != nullptr) reach.append_stroll(hop.from, *plan);
            cells[place_cell] = hop.from;
        }
        if (hop.move == no_move) return moves;
        model_.make(cells, model_.moves[hop.move]);
        if (plan != nullptr) plan->push_back(hop.move);
        return moves + 1;
    }

    /// Plays those of the errands that can be done, until play ends.
    Plan play(Cells& cells, const Errands& errands) {
        Plan plan;
        for (const Errand& errand : errands) {
            if (model_.fate(cells) == Fate::open) run(cells, errand, &plan);
        }
        return plan;
    }

    std::uint64_t trials = 0;

private:
    static bool is_supplied(const Cells& cells, const Move& move) {
        return std::ranges::all_of(move.takes, [&](const Lot& lot) { return cells[lot.cell] >= lot.count; });
    }

    /// The nearest place where a move can be made, or another that does the same, and which move that is.
    Hop nearest(Cells& cells, MoveId id) {
        const Move& wanted = model_.moves[id];
        const std::int32_t here = cells[place_cell];
        if (model_.offers_and_allows(cells, wanted)) return {here, id};
        if (wanted.verb != Verb::go && wanted.from == nowhere) return {};
        const Reach& reach = roads_.reach(cells);
        const auto does_the_same = [&](const Move& move) {
            return move.verb == wanted.verb && move.subject == wanted.subject && move.gives == wanted.gives &&
                   move.takes == wanted.takes;
        };
        if (wanted.verb == Verb::go) {
            const auto same = [&](const Hop& hop) { return does_the_same(model_.moves[hop.move]); };
            const auto found = std::ranges::find_if(reach.eventful, same);
            return found == reach.eventful.end() ? Hop{} : *found;
        }
        // A recipe's moves, one for each of its places, are neighbours.
        while (id > 0 && does_the_same(model_.moves[id - 1])) --id;
        Hop best;
        for (; id < model_.moves.size() && does_the_same(model_.moves[id]); ++id) {
            const Move& move = model_.moves[id];
            const std::int32_t distance = reach.distance[cells[place_cell] = move.from];
            if (distance < 0 || !move.enabled || !model_.allows(cells, move)) continue;
            if (best.from == nowhere || distance < reach.distance[best.from]) best = {move.from, id};
        }
        cells[place_cell] = here;
        return best;
    }

    const Model& model_;
    Roads& roads_;
};

class Polisher {
public:
    Polisher(const Model& model, Roads& roads, const Cells& start, const PolishOptions& options, const Effort& effort)
        : model_(model), roads_(roads), runner_(model, roads), options_(options), effort_(effort), states_{start} {}

    Plan run(const Plan& plan) {
        // Every state along the plan is kept, which a long grind is not worth.
        constexpr std::size_t most_cells = std::size_t{1} << 24U;
        if (plan.size() * states_[0].size() > most_cells) return plan;
        take_up(runner_.errands_of(states_[0], plan), 0);
        if (!accepts(states_.back())) return plan;
        descend();
        if (options_.seed != 0) wander();
        Cells cells = states_[0];
        Plan shorter = runner_.play(cells, errands_);
        return shorter.size() <= plan.size() ? shorter : plan;
    }

private:
    static constexpr std::size_t longest_run = 5;
    static constexpr std::size_t farthest_shift = 48;

    [[nodiscard]] bool has_trials() const { return runner_.trials < options_.trials && !effort_.cancelled(); }

    bool accepts(const Cells& cells) const {
        return options_.accepts ? options_.accepts(cells) : model_.fate(cells) == Fate::reached;
    }

    /// Makes `errands` the plan, without those that cannot be done. Those before `first` are unchanged.
    void take_up(const Errands& errands, std::size_t first) {
        errands_.resize(first);
        states_.resize(first + 1);
        lengths_.resize(first + 1);
        cells_ = states_[first];
        for (std::size_t index = first; index < errands.size() && model_.fate(cells_) == Fate::open; ++index) {
            const std::int32_t moves = runner_.run(cells_, errands[index]);
            if (moves < 0) continue;
            errands_.push_back(errands[index]);
            states_.push_back(cells_);
            lengths_.push_back(lengths_.back() + moves);
        }
    }

    /// Takes up `draft_` if it works and is no longer than `limit`. It differs from the plan from `first` to `end`.
    bool try_draft(std::size_t first, std::size_t end, std::int64_t limit) {
        roads_.trim();
        const std::size_t left_out = errands_.size() - draft_.size();
        std::int64_t length = lengths_[first];
        cells_ = states_[first];
        bool rejoined = false;
        for (std::size_t index = first; index < draft_.size() && model_.fate(cells_) == Fate::open; ++index) {
            rejoined = index >= end && cells_ == states_[index + left_out];
            if (rejoined) {
                length += lengths_.back() - lengths_[index + left_out];
                break;
            }
            const std::int32_t moves = runner_.run(cells_, draft_[index]);
            if (moves < 0 && left_out == 0) return false;
            length += std::max(moves, 0);
        }
        if (length > limit || !(rejoined || accepts(cells_))) return false;
        take_up(draft_, first);
        return true;
    }

    bool try_without(std::size_t first, std::size_t count) {
        if (first + count > errands_.size()) return false;
        draft_ = errands_;
        draft_.erase(draft_.begin() + std::ptrdiff_t(first), draft_.begin() + std::ptrdiff_t(first + count));
        return try_draft(first, first, lengths_.back());
    }

    /// Swaps the errands from `first` to `middle` with those from there to `end`.
    bool try_swap(std::size_t first, std::size_t middle, std::size_t end, std::int64_t slack) {
        if (end > errands_.size()) return false;
        draft_ = errands_;
        const auto at = [&](std::size_t index) { return draft_.begin() + std::ptrdiff_t(index); };
        std::rotate(at(first), at(middle), at(end));
        return try_draft(first, end, lengths_.back() + slack);
    }

    bool prune() {
        bool pruned = false;
        for (std::size_t index = errands_.size(); index-- > 0 && has_trials();) {
            pruned |= try_without(index, 1) || try_without(index, 2);
        }
        return pruned;
    }

    bool shift_runs(std::size_t count) {
        bool shorter = false;
        for (std::size_t at = 0; at < errands_.size(); ++at) {
            for (std::size_t by = 1; by <= farthest_shift && has_trials(); ++by) {
                shorter |= by <= at && try_swap(at - by, at, at + count, -1);
                shorter |= try_swap(at, at + count, at + count + by, -1);
            }
        }
        return shorter;
    }

    void descend() {
        for (bool improved = true; improved && has_trials();) {
            while (prune()) {
            }
            improved = false;
            for (std::size_t count = 1; count <= longest_run && !improved; ++count) improved = shift_runs(count);
        }
    }

    /// Random shifts that now and then lengthen the plan a little, to get out of a dead end. Keeps the best plan met.
    void wander() {
        Dice dice(options_.seed);
        Errands best = errands_;
        std::int64_t shortest = lengths_.back();
        for (; has_trials() && errands_.size() > 1; ++runner_.trials) {
            const std::size_t first = dice.roll(errands_.size());
            std::size_t left = 1 + dice.roll(longest_run);
            std::size_t right = 1 + dice.roll(1 + dice.roll(farthest_shift));
            if (dice.roll(2) == 0) std::swap(left, right);
            if (dice.roll(8) == 0) {
                try_without(first, 1 + dice.roll(2U));
            } else {
                const bool climbs = lengths_.back() < shortest + 3 && dice.roll(24) == 0;
                try_swap(first, first + left, first + left + right, climbs ? 2 : 0);
            }
            if (lengths_.back() >= shortest) continue;
            best = errands_;
            shortest = lengths_.back();
        }
        take_up(best, 0);
    }

    const Model& model_;
    Roads& roads_;
    Runner runner_;
    const PolishOptions& options_;
    const Effort& effort_;
    Errands errands_;
    /// Before each errand, and after the last: the state, and how many moves led to it.
    std::vector<Cells> states_;
    std::vector<std::int64_t> lengths_{0};
    Errands draft_;
    Cells cells_;
};

bool reaches_target(const Model& model, Cells cells, const Plan& plan) {
    for (const MoveId id : plan) {
        const Move& move = model.moves[id];
        if (model.fate(cells) != Fate::open || !(move.is_assumption() || model.allows(cells, move))) return false;
        model.make(cells, move);
    }
    return model.fate(cells) == Fate::reached;
}

}  // namespace

Plan polish(const Model& model, Roads& roads, const Cells& start, const Plan& plan, const PolishOptions& options,
            const Effort& effort) {
    return Polisher(model, roads, start, options, effort).run(plan);
}

std::optional<Plan> refit(const Model& model, Roads& roads, const Cells& origin, const Plan& plan, const Cells& start) {
    constexpr std::size_t candidates = 24;
    Runner runner(model, roads);
    const Errands errands = runner.errands_of(origin, plan);
    std::optional<Plan> best;
    for (std::size_t first = 0; first < std::min(errands.size(), candidates); ++first) {
        Errands draft = errands;
        if (first > 0)
            std::rotate(draft.begin(), draft.begin() + std::ptrdiff_t(first),
                        draft.begin() + std::ptrdiff_t(first + 1));
        Cells cells = start;
        Plan result = runner.play(cells, draft);
        if (model.fate(cells) == Fate::reached && (!best || result.size() < best->size())) best = std::move(result);
    }
    return best;
}

Plan with_late_assumptions(const Model& model, const Cells& start, Plan plan) {
    // Those that end the plan are as late as they can be, and keep their order.
    std::size_t end = plan.size();
    while (end > 0 && model.moves[plan[end - 1]].is_assumption()) --end;
    for (std::size_t index = end; index-- > 0;) {
        if (!model.moves[plan[index]].is_assumption()) continue;
        for (std::size_t leap = end, at = index; leap > 0; leap /= 2) {
            while (at + leap < end) {
                Plan later = plan;
                const auto first = later.begin() + std::ptrdiff_t(at);
                std::rotate(first, first + 1, first + 1 + std::ptrdiff_t(leap));
                if (!reaches_target(model, start, later)) break;
                plan = std::move(later);
                at += leap;
            }
        }
    }
    return plan;
}

}  // namespace waymark::detail::journey
