#include "projections/goals/watches.hpp"

#include <algorithm>
#include <utility>

#include "projections/goals/conditions.hpp"
#include "projections/goals/forecast.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail {

namespace {

Amount size_of(const Amount& amount) { return std::max(amount, -amount); }

/// The part of a gap that numbers of this size may close without rounding doing the rest.
Amount safe_part(const Amount& gap, const Amount& scale) {
    static const Amount nine_tenths = Amount(9).scaled(-1);
    return gap > scale.scaled(-12) ? gap * nine_tenths : Amount();
}

template <class T>
T& grown_to(std::vector<T>& list, std::size_t index) {
    if (index >= list.size()) list.resize(index + 1);
    return list[index];
}

}  // namespace

bool Watches::wait_on_one(const State& state, const Conditions& parts, bool wanted, Ticket ticket) {
    constexpr std::size_t short_list = 16;
    const auto first = std::ranges::find_if(parts, [&](const Condition& part) { return holds(state, part) != wanted; });
    if (first == parts.end()) return false;
    // Waiting on one part after another would go through a long list again for each.
    if (parts.size() > short_list) {
        wait_for_parts(state, parts, wanted, INT64_MAX, ticket);
    } else {
        wait(state, *first, wanted, ticket);
    }
    return true;
}

void Watches::wait(const State& state, const Condition& condition, bool wanted, Ticket ticket) {
    if (condition.is_logical()) {
        if (condition.measure == Measure::negation) wanted = !wanted;
        // Where every part has to turn, it is enough to wait on one.
        if ((condition.measure != Measure::any) == wanted)
            return void(wait_on_one(state, condition.parts, wanted, ticket));
        for (const Condition& part : condition.parts) {
            if (holds(state, part) != wanted) wait(state, part, wanted, ticket);
        }
        return;
    }
    const auto now = level(state, condition);
    (void)condition.all_bounds([&](const Bound& bound) {
        const Compare comparison = bound.comparison;
        if (wanted) {
            if (compares(now, comparison, limit(state, bound))) return true;
            wait_for_bound(state, condition, bound, comparison, ticket);
            return false;
        }
        if (!is_upper_bound(comparison))
            wait_for_bound(state, condition, bound, comparison == Compare::above ? Compare::at_most : Compare::below,
                           ticket);
        if (!is_lower_bound(comparison))
            wait_for_bound(state, condition, bound, comparison == Compare::below ? Compare::at_least : Compare::above,
                           ticket);
        return true;
    });
    if (wanted) return;
    visit_leaves(condition, [&](const Condition& leaf) {
        if (leaf.measure == Measure::stat || leaf.measure == Measure::value)
            watch_for(leaf).waiters.add_for_none(ticket, rounds_);
    });
}

void Watches::wait_for_change(const State& state, const Condition& quantity, Ticket ticket) {
    const auto wait_for_turn = [&](const Condition& one) { wait(state, one, !holds(state, one), ticket); };
    if (quantity.is_logical()) return wait_for_turn(quantity);
    for (const Bound& bound : quantity.bounds) {
        for (const Condition& other : bound.quantity) wait_for_change(state, other, ticket);
    }
    for (const Condition& part : quantity.parts)
        quantity.measure == Measure::of ? wait_for_turn(part) : wait_for_change(state, part, ticket);
    if (quantity.measure == Measure::of || quantity.measure == Measure::sum) return;
    const auto now = level(state, quantity);
    if (!now) return wait_on(quantity, Compare::at_least, Waiters::lowest, ticket);
    wait_on(quantity, Compare::above, *now, ticket);
    wait_on(quantity, Compare::below, *now, ticket);
    watch_for(quantity).waiters.add_for_none(ticket, rounds_);
}

void Watches::wait_until_known(const Condition& count, Ticket ticket) {
    wait_on(count, Compare::at_least, Waiters::lowest, ticket);
    // Known or not, a stat may have no value.
    if (count.measure == Measure::stat) watch_for(count).waiters.add_for_none(ticket, rounds_);
}

void Watches::wait_for_bound(const State& state, const Condition& condition, const Bound& bound, Compare comparison,
                             Ticket ticket) {
    // The clock is only looked at when it may have reached the next limit.
    const bool is_direct =
        condition.measure != Measure::of && condition.measure != Measure::sum && bound.quantity.empty() &&
        (comparison != Compare::exactly || (condition.measure != Measure::time && !condition.is_family()));
    if (is_direct && comparison != Compare::exactly) return wait_on(condition, comparison, bound.amount, ticket);

    const auto now = level(state, condition);
    const auto target = limit(state, bound);
    const bool rises = is_lower_bound(comparison) || (comparison == Compare::exactly && now < target);
    std::vector<Term> terms;
    add_terms(condition, rises ? 1 : -1, terms);
    for (const Condition& other : bound.quantity) add_terms(other, rises ? -bound.amount : bound.amount, terms);
    if (has_met_rates(state) &&
        std::ranges::any_of(terms, [&](const Term& term) { return moves(state, *term.quantity); }))
        return wait_for_turn_or_event(state, condition, ticket);
    for (const Term& term : terms) {
        if (term.quantity->measure != Measure::of) watch_for(*term.quantity).has_steppers = true;
    }
    if (is_direct) return wait_on(condition, comparison, bound.amount, ticket);
    if (now && target) return wait_for_terms(state, terms, size_of(*target - *now), ticket);

    const auto lacking = std::ranges::find_if(terms, [&](const Term& term) { return !level(state, *term.quantity); });
    if (lacking != terms.end()) return wait_on(*lacking->quantity, Compare::at_least, Waiters::lowest, ticket);
    // A side is out of range, and any change may bring it back.
    wait_for_terms(state, terms, 0, ticket);
    for (Term& term : terms) term.weight = -term.weight;
    wait_for_terms(state, terms, 0, ticket);
}

void Watches::wait_for_turn_or_event(const State& state, const Condition& condition, Ticket ticket) {
    visit_leaves(condition, [&](const Condition& leaf) { watch_for(leaf).waiters.add_for_event(ticket, rounds_); });
    const GameTime turn = next_turn(state, condition, state.time);
    if (turn != never) goal_alarms_.add(Compare::at_least, turn, ticket, rounds_);
    next_alarm_ = std::min(next_alarm_, turn);
}

void Watches::start_following_rates(const State& state) {
    follows_rates_ = true;
    notice_all(state);
}

void Watches::ask_for_alarm(Watch& watch) {
    if (follows_rates_ && watch.quantity->measure != Measure::time && !std::exchange(watch.needs_alarm, true))
        needing_alarms_.push_back(static_cast<std::uint32_t>(&watch - watches_.data()));
}

void Watches::notice_alarms(const State& state) {
    if (state.time < next_alarm_ && needing_alarms_.empty()) return;
    const Amount now = state.time;
    goal_alarms_.wake(now, [&](const Ticket& ticket) { come_up(ticket); });
    watch_alarms_.wake(now, [&](const Ticket& alarm) {
        if (alarm.round == alarm_rounds_[alarm.goal]) ask_for_alarm(watches_[alarm.goal]);
    });
    alarm_rounds_.resize(watches_.size());
    for (const std::uint32_t number : needing_alarms_) {
        Watch& watch = watches_[number];
        watch.needs_alarm = false;
        if (!moves(state, *watch.quantity) || !level(state, *watch.quantity)) continue;
        wake_reached(state, watch);
        GameTime time = never;
        for (const Amount& edge : {watch.waiters.next_up(), watch.waiters.next_down()}) {
            if (edge.valid()) time = std::min(time, next_crossing(state, *watch.quantity, edge));
        }
        const Ticket alarm{number, ++alarm_rounds_[number]};
        if (time != never) watch_alarms_.add(Compare::at_least, time, alarm, alarm_rounds_);
    }
    needing_alarms_.clear();
    next_alarm_ = std::min(goal_alarms_.next_up(), watch_alarms_.next_up()).to_integer().value_or(never);
}

void Watches::add_terms(const Condition& quantity, const Amount& weight, std::vector<Term>& terms) {
    if (quantity.measure != Measure::sum) {
        if (!quantity.is_logical()) terms.push_back({&quantity, weight});
        return;
    }
    for (const Condition& part : quantity.parts) add_terms(part, weight, terms);
}

// Distributed threshold tracking: the gap cannot close before some term has closed its share of it.
void Watches::wait_for_terms(const State& state, const std::vector<Term>& terms, const Amount& gap, Ticket ticket) {
    Amount scale;
    for (const Term& term : terms) scale += size_of(level(state, *term.quantity).value_or(0) * term.weight);
    const Amount share = gap.valid() ? safe_part(gap, scale) / terms.size() : Amount();
    for (const Term& term : terms) {
        if (term.weight.is_zero()) continue;
        const Condition& quantity = *term.quantity;
        const bool rises = term.weight > 0;
        if (quantity.measure == Measure::of) {
            const bool is_alone = terms.size() == 1 && size_of(term.weight) == 1;
            wait_for_parts(state, quantity.parts, rises, is_alone ? gap.floor().to_integer().value_or(1) : 1, ticket);
            continue;
        }
        const Amount now = level(state, quantity).value_or(0);
        const Amount limit = now + share / term.weight;
        wait_on(quantity, rises ? Compare::above : Compare::below, limit.valid() ? limit : now, ticket);
    }
}

/// Until `needed` of those that are not `wanted` have turned, or all of them.
void Watches::wait_for_parts(const State& state, const Conditions& parts, bool wanted, std::int64_t needed,
                             Ticket ticket) {
    std::vector<const Condition*> open;
    for (const Condition& part : parts) {
        if (holds(state, part) != wanted) open.push_back(&part);
    }
    const auto turns =
        static_cast<std::uint32_t>(std::max<std::int64_t>(std::min<std::int64_t>(needed, std::ssize(open)), 1));
    ticket.share = (ticket.share + turns - 1) / turns;
    for (const Condition* part : open) wait(state, *part, wanted, ticket);
}

void Watches::wait_on(const Condition& quantity, Compare comparison, const Amount& limit, Ticket ticket) {
    Watch& watch = watch_for(quantity);
    watch.waiters.add(comparison, limit, ticket, rounds_);
    watch.room = {};
    ask_for_alarm(watch);
    note_nearest(watch);
}

Watches::Watch& Watches::watch_for(const Condition& quantity) {
    const Ordinal subject = quantity.subject.ordinal;
    const auto number = static_cast<std::uint32_t>(watches_.size());
    const auto [entry, is_new] = numbers_.try_emplace(
        {quantity.measure, quantity.is_family(), subject, quantity.since.ordinal, quantity.place.ordinal}, number);
    if (!is_new) return watches_[entry->second];
    if (quantity.since.ordinal != no_ordinal) since_resets_.push_back(number);
    if (quantity.measure == Measure::time) {
        times_.push_back(number);
    } else if (quantity.is_family()) {
        grown_to(by_family_, subject).push_back(number);
    } else {
        grown_to(by_subject_[static_cast<std::size_t>(kind_measured_by(quantity.measure))], subject).push_back(number);
    }
    return watches_.emplace_back(Watch{&quantity});
}

void Watches::note_nearest(const Watch& watch) {
    const Condition& quantity = *watch.quantity;
    if (quantity.measure == Measure::time) next_time_ = 0;
    if (quantity.measure != Measure::balance && quantity.measure != Measure::earned) return;
    const Ordinal currency = quantity.subject.ordinal;
    constexpr Amount unreached = AmountParts::invalid();
    if (currency >= nearest_.size()) nearest_.resize(std::size_t{currency} + 1, {unreached, unreached});
    std::uint8_t& counts_income = grown_to(counts_income_, currency);
    counts_income = counts_income != 0 || quantity.since.ordinal != no_ordinal ? 1 : 0;
    const Amount next = std::max(watch.waiters.next_up(), Amount());
    if (quantity.measure == Measure::balance) {
        nearest_[currency].balance = next;
    } else {
        nearest_[currency].earned = counts_income != 0 ? Amount() : next;
    }
}

void Watches::come_up(const Ticket& ticket) {
    if (!is_current(ticket)) return;
    shares_[ticket.goal] += ticket.share;
    if (shares_[ticket.goal] >= Ticket::whole) woken.push_back(renew(ticket.goal).goal);
}

void Watches::refresh(const State& state, Watch& watch) {
    if (follows_rates_) {
        const auto wake = [&](const Ticket& ticket) { come_up(ticket); };
        watch.waiters.wake_for_event(wake);
        if (watch.has_steppers && moves(state, *watch.quantity)) {
            watch.has_steppers = false;
            watch.waiters.wake_all(wake);
        }
        ask_for_alarm(watch);
    }
    wake_reached(state, watch);
}

void Watches::wake_reached(const State& state, Watch& watch) {
    const auto now = level(state, *watch.quantity);
    bool changed = false;
    watch.waiters.wake(now, [&](const Ticket& ticket) {
        changed = true;
        come_up(ticket);
    });
    if (changed || watch.quantity->measure == Measure::time) note_nearest(watch);
    if (watch.quantity->is_family()) {
        const Amount room = now ? watch.waiters.room_around(*now) : Amount();
        watch.room = room.valid() ? safe_part(room, size_of(now.value_or(0))) : -Waiters::lowest;
    }
}

void Watches::refresh_subject(const State& state, Kind kind, Ordinal subject) {
    const std::vector<List>& lists = by_subject_[static_cast<std::size_t>(kind)];
    if (subject >= lists.size()) return;
    for (const std::uint32_t number : lists[subject]) refresh(state, watches_[number]);
}

void Watches::refresh_times(const State& state) {
    Amount wait = AmountParts::invalid();
    for (const std::uint32_t number : times_) {
        Watch& watch = watches_[number];
        wake_reached(state, watch);
        if (const auto now = level(state, *watch.quantity)) wait = std::min(wait, watch.waiters.next_up() - *now);
    }
    const std::int64_t whole = wait.floor().to_integer().value_or(INT64_MAX);
    next_time_ = state.time + std::clamp<std::int64_t>(whole, 1, INT64_MAX - state.time);
}

void Watches::notice_member(const State& state, Kind kind, Ordinal member, const std::optional<Amount>& movement) {
    state.each_family(kind, member, [&](std::uint32_t family) {
        if (family >= by_family_.size()) return;
        for (const std::uint32_t number : by_family_[family]) {
            Watch& watch = watches_[number];
            // Rounding can make a member move twice as far as what is added to it.
            if (movement) watch.room -= *movement + *movement;
            if (!movement || follows_rates_ || !watch.room.valid() || watch.room <= Amount()) refresh(state, watch);
        }
    });
}

void Watches::notice_uncommon(const State& state, const Event& event) {
    using enum EventType;
    const EventType type = event.type;
    if (type == reset || type == resets_imported) {
        for (const std::uint32_t number : since_resets_) refresh(state, watches_[number]);
    }
    // An update may pause rates, or let them go on.
    if (type == rules_adopted && follows_rates_) notice_all(state);
    if (type == time_count_set) {
        for (const std::uint32_t number : times_) refresh(state, watches_[number]);
    }
    if (type == moved || type == place_set) {
        refresh_subject(state, Kind::place, std::exchange(place_, state.place));
        refresh_subject(state, Kind::place, state.place);
    }
    const auto kind = subject_kind(type);
    if (!kind) return;
    refresh_subject(state, *kind, event.subject);
    if (by_family_.empty()) return;
    if (kind == Kind::flag) notice_member(state, Kind::flag, event.subject, 1);
    if (kind != Kind::stat) return;
    const bool adds = (type == noted || type == tracked) && state.stat_infos[event.subject].combine == Combine::sum;
    notice_member(state, Kind::stat, event.subject, adds ? std::optional(size_of(event.amount)) : std::nullopt);
}

void Watches::notice_all(const State& state) {
    for (Watch& watch : watches_) refresh(state, watch);
}

}  // namespace waymark::detail
