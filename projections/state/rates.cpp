// The part of `State` that works numbers out from their rates.
#include "projections/state/state.hpp"

namespace waymark::detail {

Currency State::currency_by_rate(Ordinal ordinal, GameTime at) const {
    Currency now = currencies[ordinal];
    const Rate* rate = rates.find(Kind::currency, ordinal);
    if (rate == nullptr) return now;
    const auto [change, result] = rate->step(now.balance, at);
    now.balance = result;
    if (change.is_negative()) {
        now.spent -= change;
    } else {
        now.earned += change;
    }
    return now;
}

std::optional<Amount> State::stat(Ordinal ordinal, GameTime at) const {
    const Rate* rate = rates.find(Kind::stat, ordinal);
    return rate != nullptr ? rate->step(stats[ordinal].value_or(0), at).result : stats[ordinal];
}

std::optional<Amount> State::count(Measure measure, Ordinal subject, Ordinal since, GameTime at) const {
    const auto recorded = counts.value(measure, subject, since);
    const Rate* rate = has_subject(measure) ? rates.find(kind_measured_by(measure), subject) : nullptr;
    if (rate == nullptr) return recorded;
    if (measure == Measure::stat) return recorded.value_or(0) + rate->change_by(at);
    const Amount change = rate->step(currencies[subject].balance, at).change;
    return recorded.value_or(0) + std::max(measure == Measure::spent ? -change : change, Amount());
}

Amount State::family_sum(std::uint32_t family, Ordinal since, GameTime at) const {
    Amount sum = family_total(family, since).sum;
    each_rate_in(family, [&](const Rate& rate) { sum += rate.change_by(at); });
    return sum;
}

std::optional<Event> State::unrecorded_income(Kind kind, Ordinal ordinal) const {
    const Rate* rate = rates.find(kind, ordinal);
    if (rate == nullptr || rate->is_paused() || rate->since == time) return std::nullopt;
    const bool is_stat = kind == Kind::stat;
    const auto [change, result] = rate->step(is_stat ? stats[ordinal].value_or(0) : currencies[ordinal].balance, time);
    const bool spends = !is_stat && rate->per_second.is_negative();
    using enum EventType;
    return Event{.type = is_stat  ? noted_steadily
                         : spends ? spent_steadily
                                  : earned_steadily,
                 .subject = ordinal,
                 .time = time,
                 .amount = spends ? -change : change,
                 .total = result};
}

void State::pause_if_dormant(const Catalog& catalog, Kind kind, Ordinal ordinal) {
    Rate* rate = rates.find(kind, ordinal);
    if (rate == nullptr) return;
    rate->since = time - rate->run_by(time);
    rate->paused_at = catalog.is_active(kind, ordinal) ? never : time;
}

}  // namespace waymark::detail
