#include "projections/play/decide.hpp"

#include <algorithm>

#include "events/limits.hpp"
#include "events/utf8.hpp"
#include "projections/play/packed_change.hpp"
#include "projections/play/preconditions.hpp"
#include "projections/text/json_diff.hpp"
#include "projections/text/json_patch.hpp"
#include "projections/text/packed_value.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

bool is_payable(Amount amount) { return amount.valid() && !amount.is_negative(); }

/// What stands between the player and a generator, to explain a refusal.
Error locked_generator(const State& state, Ordinal generator) {
    const std::string message = "the generator " + in_quotes(state.names[Kind::generator][generator]) +
                                (state.generators[generator].unlocked ? " is not available" : " is locked");
    for (const GoalRule& goal : state.rules->goals) {
        const bool unlocks = std::ranges::count(goal.unlocks.generators, generator, &Ref::ordinal) > 0;
        if (unlocks && state.goals[goal.self.ordinal] == 0) {
            return {ErrorCode::locked,
                    message + " until the goal " + in_quotes(goal.self.id) + " is met",
                    {},
                    unmet_requirements(state, goal.conditions)};
        }
    }
    return {ErrorCode::locked, message, {}, unmet_requirements(state, {})};
}

[[gnu::noinline]] Status check_overdraft(const State& state, const ResolvedId& currency, const Amount& amount) {
    return check_affordable(state, {.currencies = {Sum{{std::string(currency.id), currency.ordinal}, amount}}});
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
        return payment.amount <= state.currency(payment.subject).balance &&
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
    if (!generator.unlocked || !generator.available) return locked_generator(state, *ordinal);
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

Error oversized(const Action& action) {
    return {ErrorCode::too_large, "the value of " + in_quotes(action.id) + " is over the limit of " +
                                      std::to_string(limits::value_bytes) + " bytes"};
}

/// `value` is the action's, made canonical.
Status patch_value(const State& state, const Action& action, const std::string& value, EventBatch& out) {
    const Ordinal key = state.names[Kind::value].find(action.id);
    const std::string patch = make_patch(action.path, value);
    const auto patched = (key == no_ordinal ? JsonValue() : state.values[key].json).patched(patch);
    const auto depth = static_cast<std::size_t>(std::ranges::count(action.path, '/'));
    Status fits = patched ? Status() : patched.error();
    if (!is_utf8(action.path)) fits = invalid_input("it is not UTF-8 text");
    if (fits && !canonical_json(std::string(depth, '[') + value + std::string(depth, ']')))
        fits = invalid_input("the value would be nested more than " + std::to_string(limits::nesting) + " deep");
    if (!fits) {
        return Error{fits.error().code, "the path " + excerpt(action.path) + " in " + in_quotes(action.id) +
                                            " cannot be set: " + fits.error().message};
    }
    if (std::max(patch.size(), patched->size()) > limits::value_bytes) return oversized(action);
    return add_named(state, {.type = EventType::value_patched, .data = out.texts.add(patch)}, action.id, out);
}

Status set_value(const State& state, const Action& action, EventBatch& out) {
    if (action.json.size() > limits::value_bytes) return oversized(action);
    const auto value = canonical_json(action.json);
    if (!value && value.error().code == ErrorCode::too_large) return oversized(action);
    if (!value) {
        return Error{value.error().code,
                     "the value of " + in_quotes(action.id) + " is not JSON: " + value.error().message};
    }
    if (!action.path.empty()) return patch_value(state, action, *value, out);
    const std::string_view json = *value == "null" ? std::string_view() : *value;
    const Ordinal key = state.names[Kind::value].find(action.id);
    if (key != no_ordinal && add_patches(key, state.values[key].json, JsonValue(json), out)) return {};
    return add_named(state, {.type = EventType::value_set, .data = out.texts.add(json)}, action.id, out);
}

/// Bytes that are there already make no event.
Status store_value(const State& state, const Action& action, EventBatch& out) {
    if (action.bytes.size() > limits::packed_bytes) return oversized(action);
    if (name_of_encoding(action.encoding).empty()) return invalid_input("there is no such encoding");
    const Ordinal key = state.names[Kind::value].find(action.id);
    const JsonValue before = key == no_ordinal ? JsonValue() : state.values[key].json;
    const Packed* old = before.packed();
    if (old != nullptr && old->encoding == action.encoding && old->bytes == action.bytes) return {};
    return add_named(state, packed_change(key, before, action.encoding, action.bytes, out.texts), action.id, out);
}

Status sell(const State& state, const Action& action, std::vector<Event>& out) {
    const auto ordinal = resolve(state, Kind::generator, action.id);
    if (!ordinal) return ordinal.error();
    if (Status counted = check_count(action.count, 0); !counted) return counted;
    if (Status priced = add_payments(state, action.cost, *ordinal, out); !priced) return priced;
    for (Event& refund : out) {
        refund.type = EventType::refunded;
        if (Status in_range = check_range(state, refund.subject, refund.amount); !in_range) return in_range;
    }
    out.insert(out.begin(), {.type = EventType::sold, .subject = *ordinal, .amount = action.count});
    const std::int64_t owned = state.generators[*ordinal].owned;
    if (owned >= action.count) return {};
    return Error{ErrorCode::insufficient,
                 "not enough " + in_quotes(action.id) + " to sell " + std::to_string(action.count) + ": " +
                     std::to_string(owned) + " owned",
                 {{action.id, action.count - owned}}};
}

Status checkpoint(const Action& action, EventBatch& out) {
    if (Status named = check_new_id(action.id); !named) return named;
    out.events.push_back({.type = EventType::checkpoint_set, .name = out.texts.add(action.id)});
    return {};
}

Status set_flag(const State& state, const Action& action, EventBatch& out) {
    const Entry* entry =
        action.on ? nullptr : state.rules->entry(Kind::flag, state.names[Kind::flag].find(action.id), action.id);
    if (entry != nullptr && entry->is_shared)
        return Error{ErrorCode::not_allowed, "the flag " + in_quotes(action.id) + " is shared, so nothing clears it"};
    return add_named(state, {.type = action.on ? EventType::flag_set : EventType::flag_cleared}, action.id, out);
}

}  // namespace

Status check_new_id(std::string_view id) {
    if (id.empty() || !is_utf8(id)) return Error{ErrorCode::invalid_input, "an id must be UTF-8 text, and not empty"};
    if (id.size() <= limits::id_bytes) return {};
    return Error{ErrorCode::too_large, "an id may have at most " + std::to_string(limits::id_bytes) + " bytes"};
}

Status check_grows(const State& state, const ResolvedId& stat, const Amount& number) {
    if (!number.is_negative() || !state.info_of_stat(stat.ordinal, stat.id).is_shared_sum()) return {};
    return Error{
        ErrorCode::invalid_input,
        "the stat " + in_quotes(stat.id) + " is a shared sum, which only grows, so it takes no " + number.to_string()};
}

Status add_named(const State& state, Event event, std::string_view id, EventBatch& out) {
    const Kind kind = *subject_kind(event.type);
    event.subject = state.names[kind].find(id);
    if (kind != Kind::value && state.rules->entry(kind, event.subject, id) == nullptr)
        return unknown_id(state, kind, id);
    if (event.subject == no_ordinal) {
        if (Status fit = check_new_id(id); !fit) return fit;
        event.subject = state.names[kind].size();
        event.name = out.texts.add(id);
    }
    out.events.push_back(event);
    return {};
}

Status check_transfer(const State& state, Verb verb, const ResolvedId& subject, Amount amount) {
    const auto& [currency, ordinal] = subject;
    if (state.rules->currency(ordinal) == nullptr) return unknown_id(state, Kind::currency, currency);
    if (!is_payable(amount)) return bad_amount(currency, amount);
    if (info_of(verb).is(VerbInfo::debits) && amount > state.currency(ordinal).balance)
        return check_overdraft(state, subject, amount);
    return is_near_overflow(amount) ? check_range(state, ordinal, amount) : Status();
}

Status decide_note(const State& state, const ResolvedId& subject, const Amount& amount, EventBatch& out) {
    const auto& [stat, ordinal] = subject;
    Event event{.type = EventType::noted, .subject = ordinal, .amount = amount, .total = amount};
    if (!amount.valid()) return bad_amount(stat, amount);
    if (amount.is_negative()) {
        if (Status grows = check_grows(state, subject, amount); !grows) return grows;
    }
    if (ordinal == no_ordinal || !state.stat_infos[ordinal].is_active) return add_named(state, event, stat, out);
    event.total = combined(state.stat_infos[ordinal].combine, state.stat(ordinal), amount);
    out.events.push_back(event);
    if (!is_near_overflow(amount) ||
        (std::max(event.total, -event.total) + reach_of(state, Kind::stat, ordinal)).valid())
        return {};
    return Error{ErrorCode::too_large, in_quotes(stat) + " would pass 1e9000000000000000"};
}

bool add_patches(Ordinal key, const JsonValue& before, const JsonValue& after, EventBatch& out) {
    constexpr std::size_t large_value_bytes = 2048;
    const auto patches = after.size() < large_value_bytes ? std::nullopt : find_patches(before, after);
    if (!patches) return false;
    for (const std::string& patch : *patches)
        out.events.push_back({.type = EventType::value_patched, .subject = key, .data = out.texts.add(patch)});
    return true;
}

Status check_size(const EventBatch& action) {
    // Texts that are equal are stored once, but a reader may have to hold them apart.
    std::size_t bytes = 0;
    for (const Event& event : action.events) bytes += event.data == 0 ? 0 : action.texts[event.data].size();
    if (action.size() <= limits::action_events && std::max(bytes, action.texts.bytes()) <= limits::action_text_bytes)
        return {};
    return Error{ErrorCode::too_large, "one action may change at most " + std::to_string(limits::action_events) +
                                           " things, and " + std::to_string(limits::action_text_bytes >> 20U) +
                                           " MiB of values"};
}

Status decide_call(const State& state, Verb verb, const ResolvedId& subject, const Amount& number, EventBatch& out,
                   bool passes_cap) {
    const VerbInfo& form = info_of(verb);
    if (form.is(VerbInfo::sets_rate)) return decide_rate(state, *form.kind, subject, number, out);
    if (form.kind == Kind::stat) return decide_note(state, subject, number, out);
    if (verb == Verb::balance) return decide_balance(state, subject, number, out);
    if (Status allowed = check_transfer(state, verb, subject, number); !allowed) return allowed;
    out.events.push_back(transfer_event(state, verb, subject.ordinal, number, passes_cap));
    return {};
}

Status decide(State& state, const Action& action, EventBatch& out) {
    if (!action.receipt.empty()) return decide_receipt(state, action, out);
    if (is_call(action.verb))
        return decide_call(state, action.verb, resolve_subject(state, action.verb, action.id), action.amount, out,
                           action.force);
    switch (action.verb) {
        case Verb::tick: out.events.push_back({.type = EventType::ticked}); return {};
        case Verb::sell: return sell(state, action, out.events);
        case Verb::group: return decide_group(state, action, out);
        case Verb::checkpoint: return checkpoint(action, out);
        case Verb::rewind:
            return Error{ErrorCode::not_allowed, "only an open save can be rewound, and not by a migrator"};
        case Verb::use:
            return action.count == 1 ? decide_in_world(state, action, out.events)
                                     : decide_counted_use(state, action, out);
        case Verb::buy: return buy(state, action, out.events);
        case Verb::generator: return set_generator(state, action, out.events);
        case Verb::flag: return set_flag(state, action, out);
        case Verb::learn: return add_named(state, {.type = EventType::learned}, action.id, out);
        case Verb::set: return set_value(state, action, out);
        case Verb::store: return store_value(state, action, out);
        case Verb::reset: return decide_reset(state, action, out.events);
        default: return decide_in_world(state, action, out.events);
    }
}

}  // namespace waymark::detail
