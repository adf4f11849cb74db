#include "store/debugger/event_text.hpp"

#include "events/utf8.hpp"
#include "projections/text/canonical.hpp"

namespace waymark::detail {
namespace {

using enum EventType;

bool is_switch(EventType type) { return type == unlocked_set || type == available_set; }

std::string_view amount_sign(EventType type) {
    switch (type) {
        case earned:
        case accrued:
        case bought:
        case produced: return " +";
        case spent:
        case consumed: return " -";
        case took:
        case dropped:
        case item_placed:
        case item_shifted: return " x";
        default: return " = ";
    }
}

std::string_view preposition(EventType type) {
    if (type == spent) return " for ";
    if (type == took) return " from ";
    return object_kind(type) == Kind::goal ? " by goal " : " at ";
}

}  // namespace

std::optional<Amount> DecodedEvent::amount() const {
    const bool counts_items =
        subject_kind(event.type) == Kind::item && event.type != installed && event.type != uninstalled;
    return event.type <= purchased_set || counts_items ? std::optional(past.amount) : std::nullopt;
}

std::optional<Amount> DecodedEvent::balance() const {
    if (subject_kind(event.type) != Kind::currency) return std::nullopt;
    return state.currencies[event.subject].balance;
}

std::string DecodedEvent::details(const std::function<std::string(Amount)>& spell) const {
    if (event.type == rules_adopted) return game_text(state.rules->game_id, state.rules->version);
    std::string text(past.id);
    if (const auto size = amount()) text.append(amount_sign(event.type)).append(spell(*size));
    if (event.type <= accrued) text += " = " + spell(state.currencies[event.subject].balance);
    if (is_switch(event.type)) text += event.amount.is_zero() ? " = false" : " = true";
    if (event.type == value_set) text += past.json.empty() ? " removed" : " = " + shortened(past.json, 200);
    if (event.type == goal_granted) text += ", earned at event " + event.amount.to_string();
    if (!past.related.empty()) text.append(preposition(event.type)).append(past.related);
    return text;
}

std::string DecodedEvent::line() const {
    const std::string text = "#" + std::to_string(past.seq) + " " + std::string(past.type) + " " + details();
    return past.why.empty() ? text : text + "  why: " + std::string(past.why);
}

Node DecodedEvent::to_node() const {
    Node node = Node::object({{"seq", past.seq}, {"time", past.time}, {"type", past.type}});
    if (const auto kind = subject_kind(event.type)) node.add("kind", name_of(*kind));
    if (!past.id.empty()) node.add("id", past.id);
    if (const auto size = amount()) node.add("amount", *size);
    if (const auto left = balance()) node.add("balance", *left);
    if (const auto kind = object_kind(event.type); kind && !past.related.empty())
        node.add(name_of(*kind), past.related);
    if (is_switch(event.type)) node.add("value", !event.amount.is_zero());
    if (event.type == value_set) node.add("value", past.json.empty() ? Node{} : verbatim_json(std::string(past.json)));
    if (event.type == goal_granted) node.add("earned_at", Node::number(event.amount));
    if (event.type == rules_adopted) {
        node.add("game", state.rules->game_id);
        node.add("version", state.rules->version);
    }
    if (!past.why.empty()) node.add("why", past.why);
    return node;
}

std::string game_text(const std::string& id, const std::string& version) {
    return version.empty() ? id : id + " " + version;
}

}  // namespace waymark::detail
