#include "projections/journey/search/shorten_plan.hpp"

#include <algorithm>

#include "projections/journey/search/rng.hpp"

namespace waymark::detail::journey {

namespace {

/// A move of a plan that is no mere walk; or, without a move, a walk to a place.
struct Task {
    MoveId move = no_move;
    std::int32_t place = nowhere;
    std::int32_t times = 1;
};
using Tasks = std::vector<Task>;

/// Plays tasks, finding the walks between them.
class Runner {
public:
    Runner(const Model& model, TravelCache& travel) : model_(model), travel_(travel) {}

    Tasks tasks_of(Values values, const Plan& plan) {
        Tasks tasks;
        bool walked = false;
        for (const PlanStep step : plan) {
            const Move& move = model_.moves[step.move];
            Values unchanged = values;
            if (move.verb == Verb::go) unchanged[place_var] = move.subject;
            if (walked && move.verb != Verb::go && move.from == nowhere) tasks.push_back({no_move, values[place_var]});
            model_.make(values, step);
            walked = move.verb == Verb::go && values == unchanged;
            if (!walked) tasks.push_back({step.move, nowhere, step.times});
        }
        if (walked) tasks.push_back({no_move, values[place_var]});
        return tasks;
    }

    /// How many moves it took; or -1, with nothing changed, if it cannot be done now.
    std::int32_t run(Values& values, const Task& task, Plan* plan = nullptr) {
        trials += 1 + values.size() / 1024;
        if (task.move != no_move && !model_.moves[task.move].is_supplied(values)) return -1;
        const Hop hop = task.move == no_move ? Hop{task.place} : nearest(values, task.move, task.times);
        if (hop.from == nowhere) return -1;
        std::int32_t moves = 0;
        if (hop.from != values[place_var]) {
            const Reach& reach = travel_.reach(values);
            moves = reach.distance[hop.from];
            if (moves < 0) return -1;
            if (plan != nullptr) reach.append_walk(hop.from, *plan);
            values[place_var] = hop.from;
        }
        if (hop.move == no_move) return moves;
        model_.make(values, PlanStep{hop.move, task.times});
        if (plan != nullptr) plan->push_back({hop.move, task.times});
        return moves + 1;
    }

    /// Plays those of the tasks that can be done, until play ends.
    Plan play(Values& values, const Tasks& tasks) {
        Plan plan;
        for (const Task& task : tasks) {
            if (model_.outcome(values) == Outcome::open) run(values, task, &plan);
        }
        return plan;
    }

    std::uint64_t trials = 0;

private:
    /// The nearest place where a move can be made, or another that does the same, and which move that is.
    Hop nearest(Values& values, MoveId id, std::int32_t times) {
        const Move& wanted = model_.moves[id];
        const std::int32_t here = values[place_var];
        if (model_.offers_and_allows(values, PlanStep{id, times})) return {here, id};
        if (wanted.verb != Verb::go && wanted.from == nowhere) return {};
        const Reach& reach = travel_.reach(values);
        const auto does_the_same = [&](const Move& move) {
            return move.verb == wanted.verb && move.subject == wanted.subject && move.gives == wanted.gives &&
                   move.takes == wanted.takes;
        };
        if (wanted.verb == Verb::go) {
            const auto same = [&](const Hop& hop) { return does_the_same(model_.moves[hop.move]); };
            const auto found = std::ranges::find_if(reach.effectful, same);
            return found == reach.effectful.end() ? Hop{} : *found;
        }
        // A recipe's moves, one for each of its places, are neighbours.
        while (id > 0 && does_the_same(model_.moves[id - 1])) --id;
        Hop best;
        for (; id < model_.moves.size() && does_the_same(model_.moves[id]); ++id) {
            const Move& move = model_.moves[id];
            const std::int32_t distance = reach.distance[values[place_var] = move.from];
            if (distance < 0 || !model_.offers_and_allows(values, PlanStep{id, times})) continue;
            if (best.from == nowhere || distance < reach.distance[best.from]) best = {move.from, id};
        }
        values[place_var] = here;
        return best;
    }

    const Model& model_;
    TravelCache& travel_;
};

class PlanShortener {
public:
    PlanShortener(const Model& model, TravelCache& travel, const Values& start, const ShortenOptions& options,
                  const Budget& budget)
        : model_(model), travel_(travel), runner_(model, travel), options_(options), budget_(budget), states_{start} {}

    Plan run(const Plan& plan) {
        // Every state along the plan is kept, which a long grind is not worth.
        constexpr std::size_t most_values = std::size_t{1} << 24U;
        if (plan.size() * states_[0].size() > most_values) return plan;
        accept_plan(runner_.tasks_of(states_[0], plan), 0);
        if (!accepts(states_.back())) return plan;
        descend();
        if (options_.seed != 0) random_walk();
        Values values = states_[0];
        Plan shorter = runner_.play(values, tasks_);
        return shorter.size() <= plan.size() ? shorter : plan;
    }

private:
    static constexpr std::size_t longest_run = 5;
    static constexpr std::size_t farthest_shift = 48;

    [[nodiscard]] bool has_trials() const { return runner_.trials < options_.trials && !budget_.cancelled(); }

    bool accepts(const Values& values) const {
        return options_.accepts ? options_.accepts(values) : model_.outcome(values) == Outcome::reached;
    }

    /// Makes `tasks` the plan, without those that cannot be done. Those before `first` are unchanged.
    void accept_plan(const Tasks& tasks, std::size_t first) {
        tasks_.resize(first);
        states_.resize(first + 1);
        lengths_.resize(first + 1);
        values_ = states_[first];
        for (std::size_t index = first; index < tasks.size() && model_.outcome(values_) == Outcome::open; ++index) {
            const std::int32_t moves = runner_.run(values_, tasks[index]);
            if (moves < 0) continue;
            tasks_.push_back(tasks[index]);
            states_.push_back(values_);
            lengths_.push_back(lengths_.back() + moves);
        }
    }

    /// Takes up `draft_` if it works and is no longer than `limit`. It differs from the plan from `first` to `end`.
    bool try_draft(std::size_t first, std::size_t end, std::int64_t limit) {
        travel_.trim();
        const std::size_t left_out = tasks_.size() - draft_.size();
        std::int64_t length = lengths_[first];
        values_ = states_[first];
        bool rejoined = false;
        for (std::size_t index = first; index < draft_.size() && model_.outcome(values_) == Outcome::open; ++index) {
            rejoined = index >= end && values_ == states_[index + left_out];
            if (rejoined) {
                length += lengths_.back() - lengths_[index + left_out];
                break;
            }
            const std::int32_t moves = runner_.run(values_, draft_[index]);
            if (moves < 0 && left_out == 0) return false;
            length += std::max(moves, 0);
        }
        if (length > limit || !(rejoined || accepts(values_))) return false;
        accept_plan(draft_, first);
        return true;
    }

    bool try_without(std::size_t first, std::size_t count) {
        if (first + count > tasks_.size()) return false;
        draft_ = tasks_;
        draft_.erase(draft_.begin() + std::ptrdiff_t(first), draft_.begin() + std::ptrdiff_t(first + count));
        return try_draft(first, first, lengths_.back());
    }

    /// Swaps the tasks from `first` to `middle` with those from there to `end`.
    bool try_swap(std::size_t first, std::size_t middle, std::size_t end, std::int64_t slack) {
        if (end > tasks_.size()) return false;
        draft_ = tasks_;
        const auto at = [&](std::size_t index) { return draft_.begin() + std::ptrdiff_t(index); };
        std::rotate(at(first), at(middle), at(end));
        return try_draft(first, end, lengths_.back() + slack);
    }

    bool prune() {
        bool pruned = false;
        for (std::size_t index = tasks_.size(); index-- > 0 && has_trials();) {
            pruned |= try_without(index, 1) || try_without(index, 2);
        }
        return pruned;
    }

    bool shift_runs(std::size_t count) {
        bool shorter = false;
        for (std::size_t at = 0; at < tasks_.size(); ++at) {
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

    /// Random shifts that now and then lengthen the plan a little, to get out of a local minimum. Keeps the best plan
    /// met.
    void random_walk() {
        Rng rng(options_.seed);
        Tasks best = tasks_;
        std::int64_t shortest = lengths_.back();
        for (; has_trials() && tasks_.size() > 1; ++runner_.trials) {
            const std::size_t first = rng.below(tasks_.size());
            std::size_t left = 1 + rng.below(longest_run);
            std::size_t right = 1 + rng.below(1 + rng.below(farthest_shift));
            if (rng.below(2) == 0) std::swap(left, right);
            if (rng.below(8) == 0) {
                try_without(first, 1 + rng.below(2U));
            } else {
                const bool climbs = lengths_.back() < shortest + 3 && rng.below(24) == 0;
                try_swap(first, first + left, first + left + right, climbs ? 2 : 0);
            }
            if (lengths_.back() >= shortest) continue;
            best = tasks_;
            shortest = lengths_.back();
        }
        accept_plan(best, 0);
    }

    const Model& model_;
    TravelCache& travel_;
    Runner runner_;
    const ShortenOptions& options_;
    const Budget& budget_;
    Tasks tasks_;
    /// Before each task, and after the last: the state, and how many moves led to it.
    std::vector<Values> states_;
    std::vector<std::int64_t> lengths_{0};
    Tasks draft_;
    Values values_;
};

}  // namespace

bool reaches_target(const Model& model, Values values, const Plan& plan) {
    for (const PlanStep step : plan) {
        const bool is_allowed = model.moves[step.move].is_assumption() || model.offers_and_allows(values, step);
        if (model.outcome(values) != Outcome::open || !is_allowed) return false;
        model.make(values, step);
    }
    return model.outcome(values) == Outcome::reached;
}

Plan with_late_batches(const Model& model, const Values& start, const Plan& plan) {
    if (std::ranges::all_of(plan, [](PlanStep step) { return step.times == 1; })) return plan;
    const auto depends_on = [](const Move& later, const Move& earlier) {
        bool depends = false;
        later.precondition().each_threshold([&](const Predicate& leaf) { depends |= earlier.net(leaf.var) > 0; });
        earlier.predicate.each_threshold([&](const Predicate& leaf) { depends |= later.net(leaf.var) < 0; });
        return depends;
    };
    Plan late = plan;
    // The last step stays where it is, since it reaches the target.
    for (std::size_t index = late.size() - 1; index-- > 0;) {
        const Move& move = model.moves[late[index].move];
        std::size_t latest = index;
        std::int32_t place = move.from;
        for (std::size_t next = index + 1; move.verb == Verb::use && next + 1 < late.size(); ++next) {
            const Move& other = model.moves[late[next].move];
            if (depends_on(other, move)) break;
            if (other.verb == Verb::go) place = other.subject;
            if (move.from == nowhere || place == move.from) latest = next;
        }
        const auto first = late.begin() + std::ptrdiff_t(index);
        std::rotate(first, first + 1, late.begin() + std::ptrdiff_t(latest + 1));
    }
    return reaches_target(model, start, late) ? late : plan;
}

Plan shorten_plan(const Model& model, TravelCache& travel, const Values& start, const Plan& plan,
                  const ShortenOptions& options, const Budget& budget) {
    return PlanShortener(model, travel, start, options, budget).run(plan);
}

std::optional<Plan> refit(const Model& model, TravelCache& travel, const Values& origin, const Plan& plan,
                          const Values& start, std::size_t candidates) {
    Runner runner(model, travel);
    const Tasks tasks = runner.tasks_of(origin, plan);
    std::optional<Plan> best;
    for (std::size_t first = 0; first < std::min(tasks.size(), candidates); ++first) {
        Tasks draft = tasks;
        if (first > 0)
            std::rotate(draft.begin(), draft.begin() + std::ptrdiff_t(first),
                        draft.begin() + std::ptrdiff_t(first + 1));
        Values values = start;
        Plan result = runner.play(values, draft);
        if (model.outcome(values) == Outcome::reached && (!best || result.size() < best->size()))
            best = std::move(result);
    }
    return best;
}

Plan with_late_assumptions(const Model& model, const Values& start, Plan plan) {
    // Those that end the plan are as late as they can be, and keep their order.
    std::size_t end = plan.size();
    while (end > 0 && model.moves[plan[end - 1].move].is_assumption()) --end;
    for (std::size_t index = end; index-- > 0;) {
        if (!model.moves[plan[index].move].is_assumption()) continue;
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
