#include "store/debugger/currency_flows.hpp"

#include <algorithm>

namespace waymark::detail {
namespace {

constexpr std::size_t most_reasons = 4096;
constexpr std::size_t most_places = 5;

/// With the reason as a tie-break, so that the order is the same everywhere.
constexpr auto by_amount = [](const auto& entry) { return std::tie(entry->second.amount, entry->first); };

}  // namespace

void CurrencyFlows::notice(const DecodedEvent& decoded) {
    using enum EventType;
    const Event& event = decoded.event;
    if (event.type == reset || event.type == used) action_start_ = {event.type, event.subject};
    if (event.type == rewound) action_start_ = {event.type};
    if (has_trait(event.type, EventInfo::moves_balance) && (only_ == no_ordinal || event.subject == only_)) {
        const Amount left = decoded.state.currencies[event.subject].balance;
        const bool is_set = event.type == currency_started || event.type == balance_set;
        Amount change = is_set ? left - ledgers_[event.subject].last.left : decoded.past.amount;
        if (event.type == spent || event.type == drained || event.type == spent_steadily) change = -change;
        // A rewind to before a currency was added leaves it its start.
        const bool is_abandoned =
            event.type != currency_started && timeline_.fate(decoded.past.seq, event) == Fate::abandoned;
        add(event.subject, {change, 0, left, {decoded.past.seq, event.time}, is_abandoned}, channel_of(event),
            decoded.past.why);
    }
    // Within a run, income is ahead of the drain that follows it.
    if (!is_merged(event.type) || event.ends != Boundary::none) note_peaks();
    if (event.ends != Boundary::none) action_start_.reset();
}

void CurrencyFlows::finish(const State& state) {
    for (const auto& [thing, rate] : state.rates) {
        const auto [kind, currency] = thing;
        if (kind != Kind::currency || (only_ != no_ordinal && currency != only_)) continue;
        const auto [change, left] = rate.step(state.currencies[currency].balance, state.time);
        const EventType type = change.is_negative() ? EventType::spent_steadily : EventType::earned_steadily;
        if (!change.is_zero()) add(currency, {change, 0, left, {state.seq, state.time}}, {type}, rate.why);
    }
    note_peaks();
}

void CurrencyFlows::resume(const State& state) {
    for (Ordinal currency = 0; currency < state.currencies.size(); ++currency) {
        if (only_ != no_ordinal && currency != only_) continue;
        const Amount left = state.currencies[currency].balance;
        add(currency, {left - ledgers_[currency].last.left, 0, left, {state.seq, state.time}}, {}, {});
    }
    note_peaks();
}

CurrencyFlows::Channel CurrencyFlows::channel_of(const Event& event) const {
    if (event.object != no_ordinal) {
        using enum EventType;
        return {event.type == earned ? goal_completed : event.type == refunded ? sold : bought, event.object};
    }
    return action_start_.value_or(Channel{event.type});
}

/// The amount of `move` has its sign.
void CurrencyFlows::add(Ordinal currency, Move move, Channel channel, std::string_view why) {
    Ledger& ledger = ledgers_[currency];
    const Amount before = std::exchange(ledger.last, move).left;
    moved_.push_back(&ledger);
    const bool is_apart = move.is_abandoned || channel.type == EventType::rewound;
    const bool is_listed = move.when.seq >= from_;
    if (move.amount > 0) {
        (is_apart ? ledger.abandoned_sources : ledger.sources).add(channel, why, move.amount);
        if (is_listed) ledger.rises.offer(move, channel, why);
    }
    if (move.amount >= 0) return;
    move.amount = -move.amount;
    if (before > 0) move.share = std::min<Amount>(move.amount, before) / before;
    Total& total = (is_apart ? ledger.abandoned_sinks : ledger.sinks).add(channel, why, move.amount);
    if (!is_listed) return;
    if (move.amount > total.largest.amount) total.largest = move;
    if (move.share > total.steepest.share) total.steepest = move;
    ledger.falls.offer(move, channel, why);
    if (before > 0 && channel.type != EventType::reset && channel.type != EventType::rewound)
        ledger.ruins.offer(move, channel, why);
}

void CurrencyFlows::note_peaks() {
    for (Ledger* ledger : moved_) {
        if (ledger->peak.when.seq == 0 || ledger->last.left > ledger->peak.left) ledger->peak = ledger->last;
    }
    moved_.clear();
}

CurrencyFlows::Total& CurrencyFlows::Side::add(Channel channel, std::string_view why, const Amount& amount) {
    auto entry = totals.find(std::tuple{channel, why});
    if (entry == totals.end()) {
        if (totals.size() == most_reasons) merge_smaller_half();
        entry = totals.emplace(Reason{channel, why}, Total{}).first;
    }
    entry->second.amount += amount;
    ++entry->second.events;
    return entry->second;
}

void CurrencyFlows::Side::merge_smaller_half() {
    std::vector<decltype(totals)::iterator> entries;
    for (auto entry = totals.begin(); entry != totals.end(); ++entry) entries.push_back(entry);
    std::ranges::sort(entries, {}, by_amount);
    entries.resize(entries.size() / 2);
    for (const auto entry : entries) {
        rest.amount += entry->second.amount;
        rest.events += entry->second.events;
        totals.erase(entry);
    }
}

void CurrencyFlows::Ranking::offer(const Move& move, Channel channel, std::string_view why) {
    if (places.size() == most_places) {
        if (move.*field <= places.back().first.*field) return;
        places.pop_back();
    }
    const auto score = [&](const auto& place) { return place.first.*field; };
    places.emplace(std::ranges::upper_bound(places, move.*field, std::greater{}, score), move, Reason{channel, why});
}

CurrencyFlows::Entry CurrencyFlows::entry_of(const Amount& amount, const Reason& reason, const Catalog& now,
                                             Node json) {
    const auto& [channel, why] = reason;
    std::string text(channel.type ? name_of(*channel.type) : "missing");
    json.add("type", text);
    if (!channel.type) text += " events, on balance";
    if (channel.ordinal != no_ordinal) {
        const std::string& id = now.names[subject_kind(*channel.type).value_or(Kind::generator)][channel.ordinal];
        json.add("id", id);
        text += " " + id;
    }
    json.add("why", why);
    return {.amount = amount, .text = why.empty() ? text : text + "  why: " + why, .json = std::move(json)};
}

CurrencyFlows::Entry CurrencyFlows::entry_of(const Move& move, const Reason& reason, const Catalog& now) {
    Node json = move.when.to_node();
    json.add("amount", move.amount);
    json.add("balance", move.left);
    Entry entry = entry_of(move.amount, reason, now, std::move(json));
    std::tie(entry.when, entry.left, entry.is_abandoned) = std::tie(move.when, move.left, move.is_abandoned);
    if (move.is_abandoned) entry.json.add("abandoned", true);
    const Amount percent = move.share.scaled(2).floor();
    if (percent > 0) entry.text += " (" + percent.to_string() + "% of the balance)";
    return entry;
}

CurrencyFlows::List CurrencyFlows::Side::list(const Catalog& now, bool is_abandoned) const {
    std::vector<const decltype(totals)::value_type*> sorted;
    sorted.reserve(totals.size());
    for (const auto& entry : totals) sorted.push_back(&entry);
    std::ranges::sort(sorted, std::greater{}, by_amount);

    const auto node_of = [](const Total& total) {
        return Node::object({{"amount", total.amount}, {"events", total.events}});
    };
    List list;
    for (const auto* entry : sorted) {
        const auto& [reason, total] = *entry;
        list.emplace_back(entry_of(total.amount, reason, now, node_of(total))).events = total.events;
    }
    if (rest.events > 0) {
        list.push_back(
            {.amount = rest.amount, .text = "all other reasons", .events = rest.events, .json = node_of(rest)});
        list.back().json.add("type", "other");
    }
    for (Entry& entry : list) {
        if (is_abandoned) entry.json.add("abandoned", true);
    }
    return list;
}

CurrencyFlows::List CurrencyFlows::Ranking::list(const Catalog& now) const {
    List list;
    for (const auto& [move, reason] : places) list.push_back(entry_of(move, reason, now));
    return list;
}

CurrencyFlows::Account CurrencyFlows::account_of(Ordinal currency, const Catalog& now) const {
    const auto found = ledgers_.find(currency);
    const Ledger none;
    const Ledger& ledger = found == ledgers_.end() ? none : found->second;
    const Move& peak = ledger.peak;
    Account account{{.amount = peak.left, .text = "", .when = peak.when, .is_abandoned = peak.is_abandoned},
                    ledger.sources.list(now, false),
                    ledger.sinks.list(now, false),
                    ledger.abandoned_sources.list(now, true),
                    ledger.abandoned_sinks.list(now, true),
                    ledger.falls.list(now),
                    ledger.rises.list(now),
                    ledger.ruins.list(now),
                    {}};
    for (const Side* side : {&ledger.sources, &ledger.sinks, &ledger.abandoned_sources, &ledger.abandoned_sinks})
        account.is_exact = account.is_exact && side->rest.events == 0;

    std::multimap<std::pair<bool, Amount>, Entry> falls;
    for (const Side* side : {&ledger.sinks, &ledger.abandoned_sinks}) {
        for (const auto& sink : side->totals) {
            const Total& total = sink.second;
            const auto add_fall = [&](const Move& move) {
                const bool is_purchase = std::get<Channel>(sink.first).type == EventType::bought;
                falls.emplace(std::pair{is_purchase, -move.share}, entry_of(move, sink.first, now));
            };
            if (total.largest.when.seq != 0) add_fall(total.largest);
            if (total.steepest.share > std::max(total.largest.share, Amount(5).scaled(-1))) add_fall(total.steepest);
        }
    }
    for (auto& [order, entry] : falls) account.falls_by_reason.push_back(std::move(entry));
    return account;
}

}  // namespace waymark::detail
