// A recipe used many times over is one set of events. Every number that it changes is linear in the count, so each
// comparison in its requirements turns at most twice, and bisection finds the few uses that have to be tried.
#include <algorithm>

#include "events/limits.hpp"
#include "projections/goals/conditions.hpp"
#include "projections/play/decide.hpp"
#include "projections/play/preconditions.hpp"
#include "projections/play/trial.hpp"
#include "projections/state/apply.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {

namespace {

/// Up to here, currencies round exactly as single uses would.
constexpr std::int64_t most_rounded_singly = 1000;

/// For each bound in some conditions: whether the quantity is below it, at it or above it.
using Signs = std::vector<int>;

void add_signs(const State& state, const Conditions& conditions, Signs& signs) {
    for (const Condition& condition : conditions) {
        add_signs(state, condition.parts, signs);
        const auto now = level(state, condition);
        (void)condition.all_bounds([&](const Bound& bound) {
            add_signs(state, bound.quantity, signs);
            const auto other = limit(state, bound);
            signs.push_back(now < other ? -1 : now > other ? 1 : 0);
            return true;
        });
    }
}

bool moves_items(const Event& event) { return event.type == EventType::consumed || event.type == EventType::produced; }
bool moves_money(const Event& event) { return event.type == EventType::spent || event.type == EventType::earned; }

class CountedUse {
public:
    CountedUse(State& state, const Action& action, std::vector<Event> single)
        : state_(state),
          action_(action),
          single_(std::move(single)),
          recipe_(*state.rules->recipe(single_.front().subject)) {}

    Status decide(std::vector<Event>& out) {
        const std::int64_t count = action_.count;
        if (recipe_.once)
            return Error{ErrorCode::not_allowed, "the recipe " + in_quotes(action_.id) + " works only once"};
        if (Status supplied = check_supplies(); !supplied) return supplied;
        const auto second = try_after(1);
        if (!second) return second.error();
        const auto last = try_after(count - 1);
        if (!last) return last.error();
        if (Status between = try_between(1, *second, count - 1, *last); !between) return between;
        out = events_for(count);
        return check_result(out);
    }

private:
    /// What the recipe gives back is there for the next use.
    [[nodiscard]] Status check_supplies() const {
        const Amount repeats = action_.count - 1;
        Goods needed = recipe_.takes;
        for (const Event& event : single_) {
            if (moves_items(event) && event.amount * action_.count > limits::count)
                return Error{ErrorCode::too_large, "a count must stay below 1e18"};
        }
        for (Stack& stack : needed.items) {
            const auto back =
                std::ranges::find(recipe_.gives.items, stack.item.id, [](auto& one) { return one.item.id; });
            const std::int64_t net = stack.count - (back == recipe_.gives.items.end() ? 0 : back->count);
            stack.count += std::max<std::int64_t>(net, 0) * (action_.count - 1);
        }
        for (Sum& sum : needed.currencies) {
            const auto back =
                std::ranges::find(recipe_.gives.currencies, sum.currency.id, [](auto& one) { return one.currency.id; });
            const Amount net = sum.amount - (back == recipe_.gives.currencies.end() ? Amount() : back->amount);
            sum.amount += std::max(net, Amount()) * repeats;
        }
        return check_affordable(state_, needed);
    }

    [[nodiscard]] std::vector<Event> events_for(std::int64_t count) const {
        std::vector<Event> events = single_;
        if (count == 1) return events;
        events.front().total = count;
        for (Event& event : events) {
            if (moves_items(event) || moves_money(event)) event.amount *= count;
        }
        // Later uses may take what earlier ones gave.
        std::stable_partition(events.begin() + 1, events.end(), [](const Event& event) {
            return event.type == EventType::produced || event.type == EventType::earned;
        });
        if (count > most_rounded_singly || std::ranges::none_of(events, moves_money)) return events;

        std::vector<Event> singly = events;
        std::erase_if(singly, moves_money);
        for (std::int64_t use = 0; use < count; ++use)
            std::ranges::copy_if(single_, std::back_inserter(singly), moves_money);
        return currencies_after(singly) == currencies_after(events) ? events : singly;
    }

    [[nodiscard]] std::map<Ordinal, Currency> currencies_after(const std::vector<Event>& events) const {
        std::map<Ordinal, Currency> after;
        for (const Event& event : events) {
            if (!moves_money(event)) continue;
            Currency& currency = after.try_emplace(event.subject, state_.currency(event.subject)).first->second;
            currency.balance += event.type == EventType::earned ? event.amount : -event.amount;
            (event.type == EventType::earned ? currency.earned : currency.spent) += event.amount;
        }
        return after;
    }

    [[nodiscard]] Status check_result(const std::vector<Event>& events) {
        Trial trial(state_);
        if (!trial.fold(events, {})) return Error{ErrorCode::too_large, "a count must stay below 1e18"};
        for (const Event& event : events) {
            if (!moves_money(event)) continue;
            const std::string& id = state_.names[Kind::currency][event.subject];
            const Currency& now = state_.currency(event.subject);
            if (!std::max({now.balance, now.earned, now.spent}).valid())
                return Error{ErrorCode::too_large, in_quotes(id) + " would pass 1e9000000000000000"};
            if (event.type == EventType::spent && now.balance.is_negative() &&
                !state_.rules->currency(event.subject)->debt)
                return Error{ErrorCode::insufficient, "not enough " + in_quotes(id), {{id, -now.balance}}};
        }
        return {};
    }

    /// Decides the use that follows `done` others.
    Result<Signs> try_after(std::int64_t done) {
        Trial trial(state_);
        if (!trial.fold(events_for(done), {})) return Error{ErrorCode::too_large, "a count must stay below 1e18"};
        std::vector<Event> unused;
        if (const Status next = decide_in_world(state_, action_, unused); !next) {
            Error error = next.error();
            error.message =
                "use " + std::to_string(done + 1) + " of " + std::to_string(action_.count) + ": " + error.message;
            return error;
        }
        Signs signs;
        add_signs(state_, recipe_.conditions, signs);
        return signs;
    }

    Status try_between(std::int64_t low, const Signs& at_low, std::int64_t high, const Signs& at_high) {
        if (high - low < 2 || at_low == at_high) return {};
        const std::int64_t middle = low + (high - low) / 2;
        const auto at_middle = try_after(middle);
        if (!at_middle) return at_middle.error();
        if (Status earlier = try_between(low, at_low, middle, *at_middle); !earlier) return earlier;
        return try_between(middle, *at_middle, high, at_high);
    }

    State& state_;
    const Action& action_;
    std::vector<Event> single_;
    const RecipeRule& recipe_;
};

}  // namespace

Status decide_counted_use(State& state, const Action& action, EventBatch& out) {
    if (Status counted = check_count(action.count, 0); !counted) return counted;
    std::vector<Event> single;
    if (Status first = decide_in_world(state, action, single); !first) return first;
    return CountedUse(state, action, std::move(single)).decide(out.events);
}

}  // namespace waymark::detail
