#include "tools/replay/ledgers.hpp"

#include <algorithm>
#include <utility>

namespace waymark::replay {

using namespace detail;

namespace {

void add_list(std::string_view title, Node entries, Node& lists) {
    if (!entries.children.empty()) lists.push(Node::object({{"title", title}, {"entries", std::move(entries)}}));
}

/// From the `sources` or `sinks` of `waymark why`.
Node flow_entries(const Node& flows) {
    constexpr std::size_t most = 30;
    Node entries = Node::array();
    Amount rest;
    for (const Node& flow : flows.children) {
        if (entries.children.size() == most || flow["type"].text == "other") {
            rest += *Amount::parse(flow["amount"].text);
            continue;
        }
        std::string text = flow["type"].text;
        if (flow.find("id") != nullptr) text += " " + flow["id"].text;
        if (!flow["why"].text.empty()) text += ": " + flow["why"].text;
        text += flow["events"].text == "1" ? ", once" : ", " + flow["events"].text + " times";
        entries.push(Node::object({{"amount", flow["amount"]}, {"text", text}}));
    }
    if (!rest.is_zero()) entries.push(Node::object({{"amount", rest}, {"text", "all other reasons"}}));
    return entries;
}

}  // namespace

Ledgers::Ledgers(const Survey& survey) : survey_(survey) {
    for (Ordinal currency = 0; currency < survey.end.currencies.size(); ++currency) {
        ledgers_.push_back({CurrencyFlows(currency)});
    }
}

void Ledgers::Ranking::offer(Amount score, Amount amount, const DecodedEvent& decoded, std::string_view action) {
    if (places.size() == most) {
        if (score <= places.back().score) return;
        places.pop_back();
    }
    const PastEvent& past = decoded.past;
    std::string cause(action.empty() ? past.type : action);
    if (!past.related.empty())
        cause.append(decoded.event.type == EventType::earned ? " by goal " : " for ").append(past.related);
    if (!past.why.empty()) cause.append(": ").append(past.why);
    places.insert(std::ranges::upper_bound(places, score, std::greater{}, &Place::score),
                  {score, amount, past.seq, std::move(cause)});
}

void Ledgers::notice(const DecodedEvent& decoded, std::span<const std::size_t> touched) {
    const Event& event = decoded.event;
    if (event.type == EventType::reset || event.type == EventType::used) {
        action_ = std::string(decoded.past.type) + " " + std::string(decoded.past.id);
    }
    if (event.type == EventType::rewound) action_ = decoded.past.type;
    // The flows of all currencies must see such an action begin and end.
    if (!action_.empty()) {
        for (Ledger& ledger : ledgers_) ledger.flows.notice(decoded);
    }
    for (const std::size_t number : touched) {
        const Thing& thing = survey_.things[number];
        if (thing.kind != Kind::currency) continue;
        Ledger& ledger = ledgers_[thing.ordinal];
        if (action_.empty()) ledger.flows.notice(decoded);
        if (action_.empty() && event.ends == Boundary::none) moved_.push_back(&ledger);
        const Amount now = decoded.state.currencies[thing.ordinal].balance;
        const Amount before = std::exchange(ledger.balance, now);
        if (decoded.past.seq < survey_.first.seq || now == before) continue;
        const Amount change = now - before;
        if (now > before) {
            ledger.rises.offer(change, change, decoded, action_);
        } else {
            ledger.falls.offer(-change, change, decoded, action_);
            const bool by_reset = event.type == EventType::balance_set && !action_.empty();
            if (before > 0 && !by_reset) ledger.shares.offer(-now / before, change, decoded, action_);
        }
    }
    if (event.ends == Boundary::none) return;
    // A peak inside a run of income counts only once the run has ended.
    for (Ledger* ledger : moved_) {
        const auto own = static_cast<Ordinal>(ledger - ledgers_.data());
        if (subject_kind(event.type) != Kind::currency || event.subject != own) ledger->flows.notice(decoded);
    }
    moved_.clear();
    action_.clear();
}

std::vector<Seq> Ledgers::moments() const {
    std::vector<Seq> moments;
    for (const Ledger& ledger : ledgers_) {
        moments.push_back(ledger.flows.peak_seq());
        for (const Ranking* ranking : {&ledger.falls, &ledger.rises, &ledger.shares}) {
            for (const Ranking::Place& place : ranking->places) moments.push_back(place.seq);
        }
    }
    return moments;
}

void Ledgers::add_lists(Ordinal currency, Node& account) const {
    const Ledger& ledger = ledgers_[currency];
    Node lists = Node::array();
    const auto add_ranking = [&](std::string_view title, const Ranking& ranking) {
        Node entries = Node::array();
        for (const Ranking::Place& place : ranking.places) {
            entries.push(Node::object({{"amount", place.amount}, {"text", place.cause}, {"seq", place.seq}}));
        }
        add_list(title, std::move(entries), lists);
    };
    add_ranking("Largest falls", ledger.falls);
    if (ledger.falls.places.size() == ledger.falls.most) add_ranking("Falls that left the least share", ledger.shares);
    add_ranking("Largest rises", ledger.rises);

    Report flows;
    ledger.flows.add_to(flows, survey_.end);
    const Node& peak = flows.json["peak"];
    Node highest = Node::array();
    if (peak["seq"].text != "0")
        highest.push(Node::object({{"amount", peak["balance"]}, {"text", ""}, {"seq", peak["seq"]}}));
    add_list("The most at once", std::move(highest), lists);
    add_list("Sinks, over the whole game", flow_entries(flows.json["sinks"]), lists);
    add_list("Sources, over the whole game", flow_entries(flows.json["sources"]), lists);
    account.add("lists", std::move(lists));
}

}  // namespace waymark::replay
