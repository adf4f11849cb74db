// Between the moments at which a balance meets its limit, every quantity is linear in time. So within such a stretch
// the two sides of a comparison change order at most once, and looking at its ends tells whether they do.
#include "projections/goals/forecast.hpp"

#include <algorithm>
#include <map>

#include "events/limits.hpp"
#include "projections/goals/conditions.hpp"

namespace waymark::detail {
namespace {

/// The first time after `low` and up to `high` at which `gap` has another sign. It starts from where a straight line
/// would cross, but asks the real numbers, so it agrees with them however they round.
template <class Gap>
GameTime sign_change(GameTime low, GameTime high, const Gap& gap) {
    if (low >= high) return never;
    const Amount first = gap(low);
    const Amount last = gap(high);
    const auto is_as_at_first = [&](const Amount& one) { return (one <=> Amount()) == (first <=> Amount()); };
    if (is_as_at_first(last)) return never;
    GameTime probe = low + (first / (first - last) * (high - low)).floor().to_integer().value_or(0);
    for (GameTime stride = 1; high - low > 1; stride = std::min(2 * stride, limits::time)) {
        probe = std::clamp(probe, low + 1, high - 1);
        const bool is_early = is_as_at_first(gap(probe));
        (is_early ? low : high) = probe;
        const GameTime step = std::min(stride, (high - low) / 2);
        probe = is_early ? low + step : high - step;
    }
    return high;
}

/// The first time after `from` at which `quantity` may have left the straight line that it is on.
GameTime next_bend(const State& state, const Condition& quantity, GameTime from) {
    GameTime bend = never;
    for (const Condition& part : quantity.parts)
        bend = std::min(bend,
                        quantity.measure == Measure::of ? next_turn(state, part, from) : next_bend(state, part, from));
    const Ordinal subject = quantity.subject.ordinal;
    const Rate* rate = is_of_currency(quantity.measure) ? state.rates.find(Kind::currency, subject) : nullptr;
    if (rate == nullptr || !rate->limit) return bend;
    const Amount& recorded = state.currencies[subject].balance;
    return sign_change(from, limits::time, [&](GameTime at) { return recorded + rate->change_by(at) - *rate->limit; });
}

bool has_moving_term(const State& state, const Condition& quantity) {
    if (quantity.measure != Measure::sum) return moves(state, quantity);
    return std::ranges::any_of(quantity.parts, [&](const Condition& part) { return has_moving_term(state, part); });
}

GameTime next_change_of_order(const State& state, const Condition& quantity, const Bound& bound, GameTime from) {
    GameTime bend = next_bend(state, quantity, from);
    bool is_moving = has_moving_term(state, quantity);
    for (const Condition& other : bound.quantity) {
        bend = std::min(bend, next_bend(state, other, from));
        is_moving = is_moving || has_moving_term(state, other);
    }
    if (!is_moving) return bend;
    return std::min(bend, sign_change(from, std::min(bend - 1, limits::time), [&](GameTime at) {
                        const auto own = level(state, quantity, at);
                        const auto other = limit(state, bound, at);
                        return own && other ? *own - *other : Amount();
                    }));
}

/// One part that is `deciding` settles a list: a false one for `all`, and a true one for `any`.
GameTime next_turn_of_list(const State& state, const Conditions& parts, bool deciding, GameTime from) {
    const auto decides =
        std::ranges::find_if(parts, [&](const Condition& part) { return holds(state, part, from) == deciding; });
    if (decides != parts.end()) return next_turn(state, *decides, from);
    GameTime turn = never;
    for (const Condition& part : parts) turn = std::min(turn, next_turn(state, part, from));
    return turn;
}

bool waits_for_history(const State& state, const GoalRule& goal) {
    return std::ranges::any_of(goal.conditions,
                               [&](const Condition& one) { return unknown_quantity(state, one) != nullptr; });
}

/// Whether moving the clock could complete it.
bool is_pending(const State& state, const GoalRule& goal) {
    return state.goals[goal.self.ordinal] == 0 && !goal.on && !state.goals_suspended && !waits_for_history(state, goal);
}

/// When open goals will complete, each worked out after those that it names or that unlock what it names.
class Schedule {
public:
    explicit Schedule(const State& state) : state_(state) {}

    GameTime time_of(const Conditions& conditions) {
        std::vector<Ordinal> stack;
        push_unseen(conditions, stack);
        while (!stack.empty()) {
            const Conditions& own = state_.rules->goal(stack.back())->conditions;
            const auto [entry, is_new] = times_.try_emplace(stack.back(), never);
            if (is_new) {
                push_unseen(own, stack);
            } else {
                entry->second = solve(own);
                stack.pop_back();
            }
        }
        return solve(conditions);
    }

private:
    /// Calls `visit` with each pending goal that would make `leaf` true.
    template <class Visit>
    void each_provider(const Condition& leaf, const Visit& visit) const {
        if (!is_yes_or_no(leaf.measure) || holds(state_, leaf)) return;
        const auto offer = [&](Ordinal ordinal) {
            const GoalRule* goal = state_.rules->goal(ordinal);
            if (goal != nullptr && is_pending(state_, *goal)) visit(ordinal);
        };
        if (leaf.measure == Measure::goal) offer(leaf.subject.ordinal);
        const auto [first, last] =
            state_.rules->providers.equal_range({kind_measured_by(leaf.measure), leaf.subject.ordinal});
        for (auto provider = first; provider != last; ++provider) {
            if (provider->second.first == Kind::goal) offer(provider->second.second);
        }
    }

    void push_unseen(const Conditions& conditions, std::vector<Ordinal>& stack) const {
        for (const Condition& condition : conditions) {
            push_unseen(condition.parts, stack);
            each_provider(condition, [&](Ordinal goal) {
                if (!times_.contains(goal)) stack.push_back(goal);
            });
        }
    }

    /// What a goal provides becomes a condition on the clock.
    void put_on_clock(Conditions& conditions) const {
        for (Condition& condition : conditions) {
            put_on_clock(condition.parts);
            GameTime time = never;
            each_provider(condition, [&](Ordinal goal) { time = std::min(time, times_.at(goal)); });
            if (time != never) condition = {.measure = Measure::time, .threshold = time};
        }
    }

    [[nodiscard]] GameTime solve(Conditions conditions) const {
        put_on_clock(conditions);
        return first_time(state_, conditions, true, state_.time);
    }

    const State& state_;
    std::map<Ordinal, GameTime> times_;
};

std::optional<GameTime> wait_for(const State& state, GameTime time) {
    return time == never ? std::nullopt : std::optional(time - state.time);
}

}  // namespace

bool moves(const State& state, const Condition& leaf) {
    if (leaf.measure == Measure::time) return true;
    if (!has_subject(leaf.measure) || state.rates.empty()) return false;
    if (!leaf.is_family()) return state.rates.find(kind_measured_by(leaf.measure), leaf.subject.ordinal) != nullptr;
    bool has_rate = false;
    state.each_rate_in(leaf.subject.ordinal, [&](const Rate&) { has_rate = true; });
    return has_rate;
}

GameTime next_turn(const State& state, const Condition& condition, GameTime from) {
    if (condition.is_logical())
        return next_turn_of_list(state, condition.parts, condition.measure == Measure::any, from);
    GameTime turn = never;
    (void)condition.all_bounds([&](const Bound& bound) {
        turn = std::min(turn, next_change_of_order(state, condition, bound, from));
        return true;
    });
    return turn;
}

GameTime next_crossing(const State& state, const Condition& quantity, const Amount& edge) {
    return next_change_of_order(state, quantity, {Compare::at_least, edge}, state.time);
}

GameTime first_time(const State& state, const Conditions& conditions, bool wanted, GameTime from, GameTime until) {
    GameTime time = from;
    while (time != never && time <= until && holds(state, conditions, time) != wanted)
        time = next_turn_of_list(state, conditions, false, time);
    return time <= until ? time : never;
}

std::optional<GameTime> time_until(const State& state, const Conditions& conditions) {
    // Without a rate, goals complete only at actions.
    return wait_for(state, state.rates.empty() ? first_time(state, conditions, true, state.time)
                                               : Schedule(state).time_of(conditions));
}

std::optional<GameTime> time_until_next_goal(const State& state) {
    GameTime first = never;
    if (!state.rules) return std::nullopt;
    for (const GoalRule& goal : state.rules->goals) {
        if (is_pending(state, goal))
            first = std::min(first, first_time(state, goal.conditions, true, state.time, first));
    }
    return wait_for(state, first);
}

}  // namespace waymark::detail
