#include <algorithm>

#include "events/limits.hpp"
#include "projections/goals/conditions.hpp"
#include "projections/play/decide.hpp"
#include "projections/play/preconditions.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

/// The size of the largest number that a rate would add to.
Amount largest_of(const State& state, Kind kind, Ordinal ordinal) {
    if (kind == Kind::stat) {
        const Amount now = ordinal == no_ordinal ? Amount() : state.stat(ordinal).value_or(0);
        return std::max(now, -now);
    }
    const Currency now = state.currency(ordinal);
    return std::max({now.balance, -now.balance, now.earned, now.spent});
}

}  // namespace

Status decide_rate(const State& state, Kind kind, const ResolvedId& subject, const Amount& per_second,
                   EventBatch& out) {
    const auto& [id, ordinal] = subject;
    const Entry* entry = state.rules->entry(kind, ordinal, id);
    if (entry == nullptr) return unknown_id(state, kind, id);
    if (!per_second.valid())
        return Error{ErrorCode::invalid_input, "the rate of " + in_quotes(id) + " is not a finite number"};
    if (const Combine combine = kind == Kind::stat ? static_cast<const StatRule*>(entry)->combine : Combine::sum;
        combine != Combine::sum) {
        return Error{ErrorCode::invalid_input, "the stat " + in_quotes(id) + " has combine = " +
                                                   in_quotes(name_of(combine)) + ", and only a sum can have a rate"};
    }
    if (Status grows = kind == Kind::stat ? check_grows(state, subject, per_second) : Status(); !grows) return grows;
    const Rate* rate = state.rates.find(kind, ordinal);
    if (per_second == (rate != nullptr ? rate->per_second : Amount())) return {};
    if (!(largest_of(state, kind, ordinal) + reach_of(per_second)).valid())
        return Error{ErrorCode::too_large, "at this rate " + in_quotes(id) + " would pass 1e9000000000000000"};
    return add_named(state, rate_setting(kind, ordinal, per_second), id, out);
}

Status decide_balance(const State& state, const ResolvedId& currency, const Amount& amount, EventBatch& out) {
    const CurrencyRule* rule = state.rules->currency(currency.ordinal);
    if (rule == nullptr) return unknown_id(state, Kind::currency, currency.id);
    if (!amount.valid() || (amount.is_negative() && !rule->debt)) return bad_amount(currency.id, amount);
    const Amount change = amount - state.currency(currency.ordinal).balance;
    const Amount size = std::max(change, -change);
    out.events.push_back({.type = change.is_negative() ? EventType::spent_steadily : EventType::earned_steadily,
                          .subject = currency.ordinal,
                          .amount = size,
                          .total = amount});
    return check_range(state, currency.ordinal, size);
}

Amount what_fits(const State& state, Ordinal currency, const Amount& amount) {
    const auto cap = cap_of(state, *state.rules->currency(currency));
    return cap ? std::clamp(*cap - state.currency(currency).balance, Amount(), amount) : amount;
}

std::optional<Event> rate_correction(const State& state, Kind kind, Ordinal ordinal) {
    const Rate* rate = state.rates.find(kind, ordinal);
    if (rate == nullptr || rate->is_paused()) return std::nullopt;
    if (kind == Kind::stat) {
        const StatInfo& stat = state.stat_infos[ordinal];
        const bool fits = stat.combine == Combine::sum && !(stat.is_shared && rate->per_second.is_negative());
        return fits ? std::nullopt : std::optional(rate_setting(kind, ordinal, 0));
    }
    if (!state.is_active(kind, ordinal)) return std::nullopt;
    const CurrencyRule& rule = *state.rules->currency(ordinal);
    const auto floor = rule.debt ? std::nullopt : std::optional<Amount>(0);
    const auto wanted = rate->per_second.is_negative() ? floor : cap_of(state, rule);
    return wanted == rate->limit ? std::nullopt : std::optional(limit_setting(ordinal, wanted));
}

}  // namespace waymark::detail
