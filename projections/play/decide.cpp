#include "projections/play/decide.hpp"

#include <algorithm>

#include "events/limits.hpp"
#include "events/utf8.hpp"
#include "projections/goals/conditions.hpp"
#include "projections/goals/reopening.hpp"
#include "projections/play/preconditions.hpp"
#include "projections/text/parse.hpp"

namespace waymark::detail {
namespace {

bool is_payable(Amount amount) { return amount.valid() && !amount.is_negative(); }

Error bad_amount(std::string_view currency, Amount amount) {
    return {ErrorCode::invalid_input,
            "the amount of " + in_quotes(currency) +
                (amount.valid() ? " is negative: " + amount.to_string() : " is not a finite number")};
}

/// What stands between the player and a generator, to explain a refusal.
std::string what_unlocks(const State& state, Ordinal generator) {
    for (const GoalRule& goal : state.rules->goals) {
        const bool unlocks = std::ranges::count(goal.unlocks.generators, generator, &Ref::ordinal) > 0;
        if (unlocks && state.goals[goal.self.ordinal] == 0)
            return " until the goal " + in_quotes(goal.self.id) + " is met";
    }
    return {};
}

/// Adds one event for each currency of `cost`.
Status add_payments(const State& state, const std::vector<Price>& cost, Ordinal generator, std::vector<Event>& out) {
    for (const Price& part : cost) {
        const Ordinal currency = state.names[Kind::currency].find(part.currency);
        if (state.rules->currency(currency) == nullptr) return unknown_id(state, Kind::currency, part.currency);
        if (!is_payable(part.amount)) return bad_amount(part.currency, part.amount);
        const auto same = std::ranges::find(out, currency, &Event::subject);
        if (same == out.end()) {
            out.push_back({.type = EventType::spent, .subject = currency, .object = generator, .amount = part.amount});
        } else {
            same->amount += part.amount;
        }
    }
    return {};
}

Status check_payments(const State& state, const std::vector<Event>& payments) {
    const auto is_covered = [&](const Event& payment) {
        return payment.amount <= state.currencies[payment.subject].balance &&
               check_range(state, payment.subject, payment.amount);
    };
    if (std::ranges::all_of(payments, is_covered)) return {};
    Goods price;
    for (const Event& payment : payments) {
        price.currencies.push_back({{state.names[Kind::currency][payment.subject], payment.subject}, payment.amount});
    }
    return check_affordable(state, price);
}

Status buy(const State& state, const Action& action, std::vector<Event>& out) {
    const auto ordinal = resolve(state, Kind::generator, action.id);
    if (!ordinal) return ordinal.error();
    const Generator& generator = state.generators[*ordinal];
    if (Status counted = check_count(action.count, std::max(generator.owned, generator.purchased_count)); !counted) {
        return counted;
    }
    if (Status priced = add_payments(state, action.cost, *ordinal, out); !priced) return priced;
    if (!generator.unlocked || !generator.available) {
        return Error{ErrorCode::locked, "the generator " + in_quotes(action.id) +
                                            (generator.unlocked ? " is not available" : " is locked") +
                                            what_unlocks(state, *ordinal)};
    }
    if (Status affordable = check_payments(state, out); !affordable) return affordable;
    out.push_back({.type = EventType::bought, .subject = *ordinal, .amount = action.count});
    return {};
}

Status set_generator(const State& state, const Action& action, std::vector<Event>& out) {
    const auto ordinal = resolve(state, Kind::generator, action.id);
    if (!ordinal) return ordinal.error();
    if (!action.owned && !action.unlocked && !action.available) {
        return Error{ErrorCode::invalid_input, R"(give at least one of "owned", "unlocked" and "available")"};
    }
    if (action.owned && (*action.owned < 0 || *action.owned > limits::count)) {
        return Error{ErrorCode::invalid_input, R"("owned" must be at least 0 and below 1e18)"};
    }
    const auto set = [&](EventType type, std::int64_t value) {
        out.push_back({.type = type, .subject = *ordinal, .amount = value});
    };
    if (action.owned) set(EventType::owned_set, *action.owned);
    if (action.unlocked) set(EventType::unlocked_set, *action.unlocked ? 1 : 0);
    if (action.available) set(EventType::available_set, *action.available ? 1 : 0);
    return {};
}

/// An event about a flag, knowledge or value, which introduces the id if the save has not met it.
Status add_named(const State& state, Event event, std::string_view id, EventBatch& out) {
    const Kind kind = *subject_kind(event.type);
    event.subject = state.names[kind].find(id);
    if (kind != Kind::value && state.rules->entry(kind, event.subject, id) == nullptr)
        return unknown_id(state, kind, id);
    if (event.subject == no_ordinal) {
        if (id.empty() || !is_utf8(id))
            return Error{ErrorCode::invalid_input, "an id must be UTF-8 text, and not empty"};
        if (id.size() > limits::id_bytes) {
            return Error{ErrorCode::too_large, "an id may have at most " + std::to_string(limits::id_bytes) + " bytes"};
        }
        event.subject = state.names[kind].size();
        event.name = out.texts.add(id);
    }
    out.events.push_back(event);
    return {};
}

Status set_value(const State& state, const Action& action, EventBatch& out) {
    const auto too_large = [&] {
        return Error{ErrorCode::too_large, "the value of " + in_quotes(action.id) + " is over the limit of " +
                                               std::to_string(limits::value_bytes) + " bytes"};
    };
    if (action.json.size() > limits::value_bytes) return too_large();
    const auto value = canonical_json(action.json);
    if (!value && value.error().code == ErrorCode::too_large) return too_large();
    if (!value) {
        return Error{value.error().code,
                     "the value of " + in_quotes(action.id) + " is not JSON: " + value.error().message};
    }
    const std::string_view json = *value == "null" ? std::string_view() : *value;
    return add_named(state, {.type = EventType::value_set, .data = out.texts.add(json)}, action.id, out);
}

Status reset(const State& state, const Action& action, std::vector<Event>& out) {
    const auto ordinal = resolve(state, Kind::reset, action.id);
    if (!ordinal) return ordinal.error();
    const ResetRule& rule = *state.rules->reset(*ordinal);
    out.push_back({.type = EventType::reset, .subject = *ordinal});
    for (const Ref& ref : rule.currencies) {
        if (const CurrencyRule* currency = state.rules->currency(ref.ordinal)) {
            out.push_back({.type = EventType::balance_set, .subject = ref.ordinal, .amount = currency->start});
        }
    }
    for (const Ref& generator : rule.generators)
        out.push_back({.type = EventType::owned_set, .subject = generator.ordinal});
    for (const Event& event : reopening(state, *state.rules, rule.goals)) out.push_back(event);
    return {};
}

}  // namespace

Status check_transfer(const State& state, Verb verb, std::string_view currency, Ordinal ordinal, Amount amount) {
    if (state.rules->currency(ordinal) == nullptr) return unknown_id(state, Kind::currency, currency);
    if (!is_payable(amount)) return bad_amount(currency, amount);
    if (verb == Verb::spend && amount > state.currencies[ordinal].balance) {
        return check_affordable(state, {.currencies = {Sum{{std::string(currency), ordinal}, amount}}});
    }
    return check_range(state, ordinal, amount);
}

Status decide(const State& state, const Action& action, EventBatch& out) {
    switch (action.verb) {
        case Verb::buy: return buy(state, action, out.events);
        case Verb::generator: return set_generator(state, action, out.events);
        case Verb::flag:
            return add_named(state, {.type = action.on ? EventType::flag_set : EventType::flag_cleared}, action.id,
                             out);
        case Verb::learn: return add_named(state, {.type = EventType::learned}, action.id, out);
        case Verb::set: return set_value(state, action, out);
        case Verb::reset: return reset(state, action, out.events);
        default: return decide_in_world(state, action, out.events);
    }
}

}  // namespace waymark::detail
