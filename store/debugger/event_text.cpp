#include "store/debugger/event_text.hpp"

#include "events/utf8.hpp"
#include "projections/text/canonical.hpp"

namespace waymark::detail {
namespace {

using enum EventType;

bool keeps_reward(const Event& event) {
    return (event.type == goal_revoked || event.type == goal_undone) && !event.amount.is_zero();
}

bool sets_value(EventType type) { return type == value_set || type == value_packed || type == value_patched; }
bool notes_stat(EventType type) {
    return type == noted || type == tracked || type == noted_steadily || type == stat_taken;
}
bool is_removal(const PastEvent& past) { return past.json.empty() || past.json == "null"; }

std::string_view preposition(EventType type) {
    if (type == spent || type == refunded) return " for ";
    if (Counts::is_setting(type)) return " since ";
    if (type == place_set) return "";
    if (type == took) return " from ";
    return object_kind(type) == Kind::goal ? " by goal " : " at ";
}

}  // namespace

std::optional<Amount> DecodedEvent::amount() const {
    const EventType type = event.type;
    if (!is_folded && (type == accrued || type == drained)) return std::nullopt;
    if ((type == used || type == rate_limited || Counts::is_setting(type)) && event.total.is_zero())
        return std::nullopt;
    return info_of(type).sign.empty() ? std::nullopt : std::optional(past.amount);
}

std::optional<Amount> DecodedEvent::balance() const {
    if (subject_kind(event.type) != Kind::currency) return std::nullopt;
    if (is_folded) return state.currency(event.subject).balance;
    if (has_trait(event.type, EventInfo::steady)) return event.total;
    const EventType type = event.type;
    const bool says_it = type == accrued || type == drained || type == balance_set || type == currency_started;
    return says_it ? std::optional(event.amount) : std::nullopt;
}

std::string DecodedEvent::details(const std::function<std::string(Amount)>& spell) const {
    if (event.type == rules_adopted)
        return state.adopted_at == past.seq ? game_text(state.rules->game_id, state.rules->version) : "";
    if (event.type == goals_resumed && !event.total.is_zero()) return "and judged again";
    std::string text(past.id);
    if (const auto size = amount()) text.append(info_of(event.type).sign).append(spell(*size));
    if (const auto left = balance(); left && info_of(event.type).sign != " = ") text += " = " + spell(*left);
    if (has_trait(event.type, EventInfo::yes_or_no)) text += event.amount.is_zero() ? " = false" : " = true";
    if (event.type == value_edited) return text + " changed in part";
    if (has_trait(event.type, EventInfo::sets_rate)) text += " a second";
    if (event.type == rate_limited && event.total.is_zero()) text += " no longer";
    if (notes_stat(event.type)) text += ", now " + spell(event.total);
    if (event.type == value_patched) text += " at " + shortened(past.related, 200);
    if (sets_value(event.type)) return text + (is_removal(past) ? " removed" : " = " + shortened(past.json, 200));
    if (event.type == grouped) return event.amount.to_string() + (event.amount == 1 ? " action" : " actions");
    if (event.type == rewound)
        return "to event " + event.amount.to_string() + (text.empty() ? "" : ", checkpoint " + text);
    if (event.type == receipt_kept && !event.amount.is_zero()) text += ", which is owed";
    if (keeps_reward(event)) text += ", whose reward stays paid";
    if (Counts::is_setting(event.type) && event.total.is_zero() && !event.amount.is_zero()) text += " unknown";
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
    if (has_trait(event.type, EventInfo::yes_or_no)) node.add("value", !event.amount.is_zero());
    if (notes_stat(event.type)) node.add("value", event.total);
    if (event.type == grouped) node.add("actions", Node::number(event.amount));
    if (event.type == rewound) node.add("to", Node::number(event.amount));
    if (event.type == value_patched) node.add("path", past.related);
    if (sets_value(event.type)) node.add("value", past.json.empty() ? Node{} : verbatim_json(std::string(past.json)));
    if (event.type == goal_granted) node.add("earned_at", Node::number(event.amount));
    if (event.type == goal_granted && !event.total.is_zero()) node.add("earned_time", Node::number(event.total));
    if (keeps_reward(event)) node.add("paid", true);
    if (event.type == rules_adopted && state.adopted_at == past.seq) {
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
