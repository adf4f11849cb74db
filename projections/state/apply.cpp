#include "projections/state/apply.hpp"

#include <algorithm>

#include "events/limits.hpp"
#include "events/run_note.hpp"
#include "projections/rules/stored_rules.hpp"
#include "projections/state/take_rules.hpp"
#include "projections/text/byte_delta.hpp"
#include "projections/text/packed_value.hpp"

namespace waymark::detail {
namespace {

bool adopt_rules(State& state, std::string_view data) {
    credit_writer(state, state.time);  // The new rules may not share them.
    if (!take_rules(state, data)) return false;
    if (state.seq == 1) state.knows_payments = true;
    state.fit_to_rules();
    for (const auto& [thing, rate] : state.rates) state.pause_if_dormant(state, thing.first, thing.second);
    return true;
}

/// Checks that the event's ordinals exist, adding the one that it introduces.
bool admit_ordinals(State& state, const Event& event, const TextTable& texts) {
    if (const auto kind = subject_kind(event.type)) {
        const NameTable& table = state.names[*kind];
        if (event.subject == table.size() && event.name != 0 && table.find(texts[event.name]) == no_ordinal) {
            state.add_name(*kind, texts[event.name]);
        }
        if (event.subject >= table.size()) return false;
    }
    if (event.object == no_ordinal) return true;
    const auto kind = object_kind(event.type);
    return kind && event.object < state.names[*kind].size();
}

bool add_count(std::int64_t& count, std::optional<std::int64_t> whole) {
    if (!whole || *whole < -count || *whole > limits::count - count) return false;
    count += *whole;
    return true;
}

bool add_count(std::int64_t& count, Amount change) { return add_count(count, change.to_integer()); }

bool set_count(std::int64_t& count, Amount value) {
    count = 0;
    return add_count(count, value);
}

bool apply_to_generator(Generator& generator, const Event& event) {
    switch (event.type) {
        case EventType::bought: {
            const auto count = event.amount.to_integer();
            return add_count(generator.owned, count) && add_count(generator.purchased_count, count);
        }
        case EventType::sold: return add_count(generator.owned, -event.amount);
        case EventType::owned_set: return set_count(generator.owned, event.amount);
        case EventType::purchased_set: return set_count(generator.purchased_count, event.amount);
        case EventType::unlocked_set: generator.unlocked = !event.amount.is_zero(); return true;
        case EventType::available_set: generator.available = !event.amount.is_zero(); return true;
        default: generator.unlocked = generator.available = event.type == EventType::generator_unlocked; return true;
    }
}

bool apply_to_pile(State& state, const Event& event) {
    std::int64_t& carried = state.carried[event.subject];
    Pile& pile = state.piles[{event.object, event.subject}];
    if (event.type == EventType::item_placed) {
        if (!add_count(pile.allotted, event.total)) return false;
        if (event.object == no_ordinal) return add_count(carried, event.amount);
        return add_count(pile.count, event.amount) && add_count(pile.untouched, event.amount);
    }
    if (event.type == EventType::allotted_set) return set_count(pile.allotted, event.amount);
    if (event.type == EventType::pile_set) {
        return event.object != no_ordinal && set_count(pile.count, event.amount) &&
               set_count(pile.untouched, event.total);
    }
    const Amount added = event.type == EventType::took ? -event.amount : event.amount;
    if (event.object == no_ordinal || !add_count(pile.count, added)) return false;
    // The player takes back their own copies before touching those that the rules placed.
    pile.untouched = std::min(pile.untouched, pile.count);
    return event.type == EventType::item_shifted || add_count(carried, -added);
}

bool patch_value(Value& value, std::string_view patch) {
    auto patched = value.json.patched(patch);
    if (!patched || patched->size() > limits::value_bytes) return false;
    value = {std::move(*patched)};
    return true;
}

bool pack_value(Value& value, std::string_view stored) {
    auto packed = from_stored_form(stored);
    if (packed) value = Value::of(std::move(*packed));
    return packed.has_value();
}

bool edit_value(Value& value, std::string_view delta) {
    const Packed* before = value.json.packed();
    auto bytes = before != nullptr ? apply_delta(before->bytes, delta, limits::packed_bytes) : std::nullopt;
    if (bytes) value = Value::of(Packed{before->encoding, std::move(*bytes)});
    return bytes.has_value();
}

void set_mark(State& state, Marks& marks, const Event& event, const TextTable& texts) {
    marks[event.subject] = 1;
    if (event.data != 0) state.sharing.set_origin(*subject_kind(event.type), event.subject, texts[event.data]);
}

void set_noted(State& state, const Event& event) {
    // A record that is broken here is no longer another save's.
    if (!state.sharing.sources.empty() && state.stats[event.subject] != event.total)
        state.sharing.set_origin(Kind::stat, event.subject, {});
    state.stats[event.subject] = event.total;
}

bool set_checkpoint(State& state, std::string_view name, const Amount& events_ahead) {
    const auto ahead = events_ahead.to_integer();
    if (ahead < 0) return false;
    state.checkpoints.insert_or_assign(std::string(name), state.seq + static_cast<Seq>(*ahead));
    return true;
}

bool resume_goals(State& state, const Event& event) {
    state.goals_suspended = false;
    if (event.total.is_zero()) return true;
    const auto missing = event.amount.to_integer();
    if (missing < 0) return false;
    state.judged_at = state.seq;
    state.judged_without = static_cast<Seq>(*missing);
    return true;
}

bool set_rate(State& state, const Event& event, std::string_view why) {
    const Kind kind = *subject_kind(event.type);
    const auto has_run = event.total.to_integer();
    if (has_run < 0 || has_run > state.time) return false;
    if (event.amount.is_zero()) {
        state.rates.erase({kind, event.subject});
        return true;
    }
    Rate& rate = state.rates[{kind, event.subject}];
    // A limit is in the rate's own direction.
    const bool turns = rate.per_second.is_negative() != event.amount.is_negative();
    rate = {event.amount, turns ? std::nullopt : rate.limit, state.time - *has_run, never, std::string(why)};
    state.pause_if_dormant(state, kind, event.subject);
    if (kind == Kind::stat && !state.stats[event.subject]) state.stats[event.subject].emplace();
    return true;
}

void record_income(State& state, const Event& event) {
    if (Rate* rate = state.rates.find(*subject_kind(event.type), event.subject))
        rate->since = std::min(state.time, rate->paused_at);
    if (event.type == EventType::noted_steadily) {
        state.stats[event.subject] = event.total;
        return;
    }
    Currency& currency = state.currencies[event.subject];
    currency.balance = event.total;
    (event.type == EventType::earned_steadily ? currency.earned : currency.spent) += event.amount;
}

}  // namespace

void follow_run(State& state, const Event& event, const TextTable& texts) {
    Rate* rate = state.rates.find(*subject_kind(event.type), event.subject);
    const auto reached = rate != nullptr ? RunNote(texts[event.data]).rate_time() : std::nullopt;
    if (reached) rate->since = std::max(rate->since, std::min({*reached, state.time, rate->paused_at}));
}

bool apply_uncommon(State& state, const Event& event, const TextTable& texts) {
    if (!state.rules && event.type != EventType::rules_adopted) return false;
    if (!admit_ordinals(state, event, texts) || !count_event(state, event, texts)) return false;
    state.format = std::max(state.format, format_of(event.type));
    const Ordinal ordinal = event.subject;
    const auto mark = [&]() -> std::uint8_t { return event.amount.is_zero() ? 0 : 1; };
    using enum EventType;
    switch (event.type) {
        case earned:
        case spent:
        case accrued:
        case reset:
        case ticked:
        case grouped:
        case resets_imported:
        case earned_count_set:
        case spent_count_set:
        case purchased_count_set:
        case stat_count_set:
        case resets_count_set:
        case time_count_set: break;
        case drained:
            state.currencies[ordinal].balance = event.amount;
            state.currencies[ordinal].spent = event.total;
            follow_run(state, event, texts);
            break;
        case refunded:
            state.currencies[ordinal].balance += event.amount;
            state.currencies[ordinal].spent = std::max(state.currencies[ordinal].spent - event.amount, Amount());
            break;
        case tracked: follow_run(state, event, texts); [[fallthrough]];
        case noted: set_noted(state, event); break;
        case rate_set:
        case stat_rate_set:
            if (!set_rate(state, event, texts[event.why])) return false;
            break;
        case rate_limited:
            if (Rate* rate = state.rates.find(Kind::currency, ordinal))
                rate->limit = event.total.is_zero() ? std::nullopt : std::optional(event.amount);
            break;
        case earned_steadily:
        case spent_steadily:
        case noted_steadily: record_income(state, event); break;
        case wall_clock_set: state.wall_clock = event.amount; break;
        case stat_set: state.stats[ordinal] = event.amount; break;
        case stat_cleared: state.stats[ordinal].reset(); break;
        case currency_started:
        case balance_set: state.currencies[ordinal].balance = event.amount; break;
        case earned_set: state.currencies[ordinal].earned = event.amount; break;
        case spent_set: state.currencies[ordinal].spent = event.amount; break;
        case bought:
        case sold:
        case owned_set:
        case purchased_set:
        case unlocked_set:
        case available_set:
        case generator_unlocked:
        case generator_locked: return apply_to_generator(state.generators[ordinal], event);
        case flag_set: set_mark(state, state.flags, event, texts); break;
        case flag_cleared: state.flags[ordinal] = 0; break;
        case learned: set_mark(state, state.knowledge, event, texts); break;
        case forgotten: state.knowledge[ordinal] = 0; break;
        case value_set: state.values.edit(ordinal) = Value::of(texts[event.data]); break;
        case value_packed: return pack_value(state.values.edit(ordinal), texts[event.data]);
        case value_edited: return edit_value(state.values.edit(ordinal), texts[event.data]);
        case value_patched: return patch_value(state.values.edit(ordinal), texts[event.data]);
        case goal_completed:
        case goal_restored:
        case goal_granted:
        case goal_imported:
            state.goals[ordinal] = 1;
            state.prepaid[ordinal] = 0;
            break;
        case goal_reopened:
        case goal_undone:
        case goal_revoked:
            state.goals[ordinal] = 0;
            state.prepaid[ordinal] = mark();
            state.sharing.unpaid.erase(ordinal);
            if (event.type == goal_revoked && mark() == 0) state.knows_payments = false;
            break;
        case moved:
            state.place = ordinal;
            state.visited[ordinal] = 1;
            break;
        case place_set: state.place = event.object; break;
        case visited_set: state.visited[ordinal] = mark(); break;
        case carried_set: return set_count(state.carried[ordinal], event.amount);
        case installed_set: state.installed[ordinal] = mark(); break;
        case used_set: state.used[ordinal] = mark(); break;
        case pile_set:
        case allotted_set:
        case took:
        case dropped:
        case item_placed:
        case item_shifted: return apply_to_pile(state, event);
        case installed: state.installed[ordinal] = 1; return add_count(state.carried[ordinal], Amount(-1));
        case uninstalled: state.installed[ordinal] = 0; return add_count(state.carried[ordinal], Amount(1));
        case consumed: return add_count(state.carried[ordinal], -event.amount);
        case produced: return add_count(state.carried[ordinal], event.amount);
        case began: state.working[ordinal] = 1; break;
        case cancelled: state.working[ordinal] = 0; break;
        case used:
            state.working[ordinal] = 0;
            if (!event.amount.is_zero()) state.used[ordinal] = 1;
            break;
        case rules_adopted: return adopt_rules(state, texts[event.data]);
        case migrator_ran: state.migrators.emplace(texts[event.name]); break;
        case migrator_undone: state.migrators.erase(std::string(texts[event.name])); break;
        case checkpoint_set: return set_checkpoint(state, texts[event.name], event.amount);
        case rewound: state.has_rewinds = true; break;
        case goals_suspended: state.goals_suspended = true; break;
        case goals_resumed: return resume_goals(state, event);
        case profile_started:
        case joined:
        case goal_taken:
        case stat_taken:
        case stat_credited:
        case writer_changed:
        case receipt_kept:
            if (!apply_to_sharing(state, event, texts)) return false;
            break;
    }
    if (const auto kind = state.members.empty() ? std::nullopt : subject_kind(event.type))
        state.recount(*kind, ordinal);
    return true;
}

Error senseless_event(const State& state) {
    return {ErrorCode::damaged, "event " + std::to_string(state.seq) + " does not fit the events before it"};
}

Status fold(State& state, std::span<const Event> events, const TextTable& texts) {
    for (const Event& event : events) {
        if (!apply(state, event, texts)) return senseless_event(state);
    }
    return {};
}

Status replay(State& state, const EventSource& history, Seq until) {
    if (state.seq >= until) return {};
    Status folded;
    const Status scanned =
        history.scan(state.seq, [&](std::span<const Event> events, const TextTable& texts, Seq first) {
            if (until - first < events.size()) {
                std::size_t count = until - first + 1;
                while (count < events.size() && events[count - 1].ends != Boundary::action) ++count;
                events = events.first(count);
            }
            folded = fold(state, events, texts);
            return folded && state.seq < until;
        });
    return scanned ? folded : scanned;
}

bool restore_rules(State& state, std::string_view adoption) {
    auto decoded = decode_adoption(adoption);
    state.rules = decoded ? BoundRules::bind(std::move(*decoded), state.names) : nullptr;
    if (state.rules) state.fit_to_rules();
    return state.rules != nullptr;
}

}  // namespace waymark::detail
