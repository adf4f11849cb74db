#include "store/replay/ledgers.hpp"

namespace waymark::replay {

using namespace detail;

Node lists_of(const CurrencyFlows::Account& account, std::vector<Seq>& moments) {
    Node lists = Node::array();
    const auto add = [&](std::string_view title, const CurrencyFlows::List& list) {
        Node entries = Node::array();
        for (const CurrencyFlows::Entry& entry : list) {
            const bool is_total = entry.when.seq == 0;
            const std::string times = entry.events == 1 ? ", once" : ", " + std::to_string(entry.events) + " times";
            entries.push(
                Node::object({{"amount", entry.amount}, {"text", is_total ? entry.text + times : entry.text}}));
            if (!is_total) entries.children.back().add("seq", moments.emplace_back(entry.when.seq));
        }
        if (!list.empty()) lists.push(Node::object({{"title", title}, {"entries", std::move(entries)}}));
    };
    add("Largest falls", account.falls);
    std::uint64_t events = 0;
    for (const auto* side : {&account.sinks, &account.abandoned_sinks}) {
        for (const CurrencyFlows::Entry& sink : *side) events += sink.events;
    }
    if (events > account.falls.size()) {
        add("The largest fall for each reason", account.falls_by_reason);
        add("Falls that left the least share", account.ruins);
    }
    add("Largest rises", account.rises);
    if (account.peak.when.seq != 0) add("The most at once", {account.peak});
    add("Sinks", account.sinks);
    add("Sources", account.sources);
    add("Sinks in abandoned play, and rewinds", account.abandoned_sinks);
    add("Sources in abandoned play, and rewinds", account.abandoned_sources);
    return lists;
}

}  // namespace waymark::replay
