#include "store/debugger/currency_flows.hpp"

#include <algorithm>

#include "store/debugger/moment.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t most_reasons = 4096;
constexpr std::size_t most_lines = 15;
constexpr std::size_t most_falls = 5;

/// With the reason as a tie-break, so that the order is the same everywhere.
constexpr auto by_amount = [](const auto& entry) { return std::tie(entry->second.amount, entry->first); };

std::string right_aligned(const std::string& text, std::size_t width) {
    return std::string(width - std::min(width, text.size()), ' ') + text;
}

}  // namespace

void CurrencyFlows::notice(const DecodedEvent& decoded) {
    const Event& event = decoded.event;
    if (event.type == EventType::reset || event.type == EventType::used) action_start_ = {event.type, event.subject};
    if (event.type == EventType::rewound) action_start_ = {event.type};
    if (moves_balance(event.type) && event.subject == currency_) {
        const Amount before = std::exchange(balance_, decoded.state.currencies[currency_].balance);
        const bool is_set = event.type == EventType::currency_started || event.type == EventType::balance_set;
        Amount change = is_set ? balance_ - before : decoded.past.amount;
        if (event.type == EventType::spent || event.type == EventType::drained) change = -change;
        const Channel channel = channel_of(event);

        if (change > 0) sources_.add(channel, decoded.past.why, change);
        if (change < 0) sinks_.add(channel, decoded.past.why, -change);
        if (change < 0 && (falls_.size() < most_falls || -change > falls_.back().amount)) {
            falls_.insert(std::ranges::upper_bound(falls_, -change, std::greater{}, &Fall::amount),
                          {-change, balance_, decoded.past.seq, event.time, channel, std::string(decoded.past.why)});
            if (falls_.size() > most_falls) falls_.pop_back();
        }
        moved_at_ = decoded.past.seq;
    }
    // Within a run, income is ahead of the drain that follows it.
    const bool is_true_balance = !is_merged(event.type) || event.ends != Boundary::none;
    if (is_true_balance && moved_at_ != 0 && (peak_seq_ == 0 || balance_ > peak_))
        std::tie(peak_, peak_seq_, peak_time_) = std::tie(balance_, moved_at_, event.time);
    if (event.ends != Boundary::none) action_start_.reset();
}

CurrencyFlows::Channel CurrencyFlows::channel_of(const Event& event) const {
    if (event.object != no_ordinal) {
        using enum EventType;
        return {event.type == earned ? goal_completed : event.type == refunded ? sold : bought, event.object};
    }
    return action_start_.value_or(Channel{event.type});
}

void CurrencyFlows::Side::add(Channel channel, std::string_view why, Amount amount) {
    auto entry = totals.find(std::tuple{channel, why});
    if (entry == totals.end()) {
        if (totals.size() == most_reasons) merge_smaller_half();
        entry = totals.emplace(std::tuple{channel, std::string(why)}, Total{}).first;
    }
    entry->second.amount += amount;
    ++entry->second.events;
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

std::string CurrencyFlows::describe(Channel channel, std::string_view why, const State& now, Node& json) {
    std::string text(name_of(channel.type));
    json.add("type", text);
    if (channel.ordinal != no_ordinal) {
        const std::string& id = now.names[subject_kind(channel.type).value_or(Kind::generator)][channel.ordinal];
        json.add("id", id);
        text += " " + id;
    }
    json.add("why", why);
    return why.empty() ? text : text + "  why: " + std::string(why);
}

Report CurrencyFlows::Side::report(const State& now) const {
    std::vector<const decltype(totals)::value_type*> entries;
    entries.reserve(totals.size());
    for (const auto& entry : totals) entries.push_back(&entry);
    std::ranges::sort(entries, std::greater{}, by_amount);

    Report report{.json = Node::array()};
    const auto say = [&](const Total& total, const std::string& what) {
        report.say(right_aligned(total.amount.to_string(), 24) + right_aligned(std::to_string(total.events), 10) +
                   "x  " + what);
    };
    const auto node_of = [](const Total& total) {
        return Node::object({{"amount", total.amount}, {"events", total.events}});
    };
    Total unlisted = rest;
    for (const auto* entry : entries) {
        const auto& [key, total] = *entry;
        Node node = node_of(total);
        const std::string what = describe(std::get<0>(key), std::get<1>(key), now, node);
        report.json.push(std::move(node));
        if (report.lines.size() < most_lines) {
            say(total, what);
        } else {
            unlisted = {unlisted.amount + total.amount, unlisted.events + total.events};
        }
    }
    if (unlisted.events > 0) say(unlisted, "all other reasons");
    if (rest.events > 0) {
        report.json.push(node_of(rest));
        report.json.children.back().add("type", "other");
    }
    return report;
}

Report CurrencyFlows::falls_report(const State& now) const {
    Report report{.json = Node::array()};
    for (const Fall& fall : falls_) {
        Node node =
            Node::object({{"seq", fall.seq}, {"time", fall.time}, {"amount", fall.amount}, {"balance", fall.left}});
        report.say(right_aligned(fall.amount.to_string(), 24) + "  at " + moment_text(fall.seq, fall.time) +
                   ", leaving " + fall.left.to_string() + ": " + describe(fall.channel, fall.why, now, node));
        report.json.push(std::move(node));
    }
    return report;
}

void CurrencyFlows::add_to(Report& report, const State& now) const {
    const Currency& currency = now.currencies[currency_];
    report.say("Earned " + currency.earned.to_string() + " and spent " + currency.spent.to_string() +
               " in all. The most at once was " + peak_.to_string() + ", at " + moment_text(peak_seq_, peak_time_) +
               ".");
    report.json.add("balance", currency.balance);
    report.json.add("earned", currency.earned);
    report.json.add("spent", currency.spent);
    report.json.add("peak", Node::object({{"balance", peak_}, {"seq", peak_seq_}, {"time", peak_time_}}));
    report.add_section("sources", "Sources:", sources_.report(now));
    report.add_section("sinks", "Sinks:", sinks_.report(now));
    report.add_section("largest_falls", "Largest falls:", falls_report(now));

    const bool exact = sources_.rest.events + sinks_.rest.events == 0;
    report.json.add("exact", exact);
    if (!exact) report.say("There were too many reasons to keep apart, so part of one may be among the others.");
}

}  // namespace waymark::detail
