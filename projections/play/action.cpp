#include <algorithm>
#include <array>
#include <waymark/action.hpp>

#include "projections/text/canonical.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/spelling.hpp"
#include "projections/text/values.hpp"

namespace waymark {
namespace {

using namespace detail;
using Type = Node::Type;

/// How one verb is written.
struct Form {
    std::string_view name;
    std::string_view subject;  ///< The key of `Action::id`.
    std::string_view required{};
    std::array<std::string_view, 3> optional{};

    [[nodiscard]] bool has(std::string_view key) const {
        return !key.empty() &&
               (key == subject || key == required || std::ranges::find(optional, key) != optional.end());
    }
};

/// In the order of `Verb`.
constexpr std::array<Form, 26> forms{{
    {"earn", "currency", "amount"},
    {"accrue", "currency", "amount"},
    {"spend", "currency", "amount"},
    {"buy", "generator", "", {"count", "cost"}},
    {"generator", "generator", "", {"owned", "unlocked", "available"}},
    {"flag", "flag", "", {"value"}},
    {"learn", "knowledge"},
    {"set", "key", "value", {"path"}},
    {"reset", "reset"},
    {"go", "place", "", {"via", "force"}},
    {"take", "item", "", {"count", "force"}},
    {"drop", "item", "", {"count", "force"}},
    {"install", "item", "", {"force"}},
    {"uninstall", "item", "", {"force"}},
    {"begin", "recipe", "", {"force"}},
    {"cancel", "recipe", "", {"force"}},
    {"use", "recipe", "", {"count", "force"}},
    {"note", "stat", "", {"amount"}},
    {"track", "stat", "", {"amount"}},
    {"drain", "currency", "amount"},
    {"tick", ""},
    {"refund", "currency", "amount"},
    {"sell", "generator", "", {"count", "refund"}},
    {"group", "", "actions"},
    {"checkpoint", "name"},
    {"rewind", "", "", {"name", "seq"}},
}};

/// The last three are the ghost's commentary, which is ignored.
constexpr std::array<std::string_view, 6> common_keys{"do", "t", "why", "goal", "purpose", "steps"};

const Form& form_of(Verb verb) {
    static constexpr Form unknown{"unknown", "id"};
    const auto index = static_cast<std::size_t>(verb);
    return index < forms.size() ? forms[index] : unknown;
}

bool is_known(const Form& form, std::string_view key) {
    return form.has(key) || std::ranges::find(common_keys, key) != common_keys.end();
}

Error missing_key(const Node& line, std::string_view key, const std::string& who) {
    std::string cause = who + " needs " + in_quotes(key);
    for (const Node& member : line.children) {
        if (!is_near_miss(member.key, key)) continue;
        return invalid_input(cause + ", but has " + in_quotes(member.key) + " (did you mean " + in_quotes(key) + "?)");
    }
    return invalid_input(std::move(cause));
}

Warning unknown_key(const Form& form, std::string_view key) {
    std::vector<std::string> known{std::string(form.subject), std::string(form.required)};
    known.insert(known.end(), form.optional.begin(), form.optional.end());
    known.insert(known.end(), common_keys.begin(), common_keys.end());
    return {"unknown key " + excerpt(key) + " in " + in_quotes(form.name) + " is ignored" + did_you_mean(key, known)};
}

Result<Verb> read_verb(const Node& line) {
    if (!line.is(Type::object)) return wrong_type(R"(an action such as {"do": "earn", ...})", line);
    const Node* name = line.find("do");
    if (name == nullptr) return missing_key(line, "do", "an action");
    if (!name->is(Type::string)) return invalid_input("\"do\": " + wrong_type("the action's name", *name).message);
    const auto form = std::ranges::find(forms, name->text, &Form::name);
    if (form != forms.end()) return static_cast<Verb>(form - forms.begin());
    std::vector<std::string> names;
    names.reserve(forms.size());
    for (const Form& known : forms) names.emplace_back(known.name);
    return invalid_input("unknown action " + excerpt(name->text) + did_you_mean(name->text, names));
}

Result<GameTime> read_time(const Node& node) {
    const auto amount = read_signed_amount(node);
    if (!amount) return wrong_type("a time in milliseconds", node);
    const auto time = amount->floor().to_integer();
    if (!time) return invalid_input(amount->to_string() + " is out of range for a time in milliseconds");
    return *time;
}

Result<std::vector<Price>> read_cost(const Node& node) {
    if (!node.is(Type::object)) return wrong_type(R"(a price for each currency, such as {"gold": 5})", node);
    std::vector<Price> cost;
    for (const Node& price : node.children) {
        const auto amount = read_signed_amount(price);
        if (!amount) return invalid_input(excerpt(price.key) + ": " + amount.error().message);
        cost.push_back({price.key, *amount});
    }
    return cost;
}

template <class Field, class Value>
Status assign(Field& field, Result<Value> value) {
    if (!value) return value.error();
    field = std::move(*value);
    return {};
}

std::string shallow_to_json(const Node& member) {
    return member.is(Type::array) || member.is(Type::object) ? member.text : detail::to_json(member);
}

Status read_member(Action& action, const Form& form, const Node& member) {
    const std::string_view key = member.key;
    if (key == form.subject) return assign(action.id, read_string(member));
    if (key == "value" && action.verb == Verb::set) return assign(action.json, Result(shallow_to_json(member)));
    if (member.is(Type::object) && !member.text.empty()) {
        Node table = *parse_json(member.text);
        table.key = key;
        return read_member(action, form, table);
    }
    if (key == "amount") return assign(action.amount, read_signed_amount(member));
    // Serializers write null for what is left out. Where the default would be a guess, it is refused.
    if (key == "count") return assign(action.count, read_integer(member));
    if (key == "value") return assign(action.on, read_boolean(member));
    if (member.is(Type::null)) return {};
    if (key == "t") return assign(action.time, read_time(member));
    if (key == "why") return assign(action.why, read_string(member));
    if (key == "name") return assign(action.id, read_string(member));
    if (key == "seq") return assign(action.seq, read_count(member));
    if (key == "path") return assign(action.path, read_string(member));
    if (key == "cost" || key == "refund") return assign(action.cost, read_cost(member));
    if (key == "owned") return assign(action.owned, read_integer(member));
    if (key == "unlocked") return assign(action.unlocked, read_boolean(member));
    if (key == "available") return assign(action.available, read_boolean(member));
    if (key == "via") return assign(action.via, read_string(member));
    if (key == "force") return assign(action.force, read_boolean(member));
    return {};
}

/// Malformed JSON is written as it is, so that reading the line back fails too.
Node value_node(std::string json) {
    if (const auto list = parse_shallow_json("[" + json + "]"); list && list->children.size() == 1)
        return verbatim_json(shallow_to_json(list->children.front()));
    std::ranges::replace(json, '\n', ' ');
    return verbatim_json(std::move(json));
}

Result<Action> read_action(std::string_view line, std::vector<Warning>* warnings, bool is_member);

Result<std::vector<Action>> read_group(const Node& list, std::vector<Warning>* warnings) {
    if (!list.is(Type::array)) return wrong_type("a list of actions", list);
    const auto members = parse_shallow_json(list.text);
    if (!members) return members.error();
    std::vector<Action> actions;
    for (const Node& member : members->children) {
        auto action = read_action(shallow_to_json(member), warnings, true);
        if (!action)
            return invalid_input("action " + std::to_string(actions.size() + 1) + ": " + action.error().message);
        actions.push_back(std::move(*action));
    }
    return actions;
}

/// Ignoring one of these would make a purchase free, or replace a whole value.
Status forbid_misspelling(const Node& line, const Form& form, const std::string& unknown) {
    for (const std::string_view key : {"cost", "refund", "path", "amount"}) {
        if (!form.has(key) || line.find(key) != nullptr || !is_near_miss(unknown, key)) continue;
        return invalid_input("unknown key " + in_quotes(unknown) + " (did you mean " + in_quotes(key) + "?)");
    }
    return {};
}

Result<Action> read_action(std::string_view line, std::vector<Warning>* warnings, bool is_member) {
    const auto node = parse_shallow_json(line);
    if (!node && node.error().code == ErrorCode::too_large && line.find("\"actions\"") != std::string_view::npos)
        return Error{ErrorCode::too_large, node.error().message + ", which holds for a group's actions too"};
    if (!node) return node.error();
    const auto verb = read_verb(*node);
    if (!verb) return verb.error();
    if (is_member && *verb == Verb::group) return invalid_input("groups do not nest");

    const Form& form = form_of(*verb);
    for (const std::string_view key : {form.subject, form.required}) {
        if (!key.empty() && node->find(key) == nullptr) return missing_key(*node, key, in_quotes(form.name));
    }
    Action action{.verb = *verb};
    if (*verb == Verb::note || *verb == Verb::track) action.amount = 1;
    for (const Node& member : node->children) {
        if (!is_known(form, member.key)) {
            if (const Status spelt = forbid_misspelling(*node, form, member.key); !spelt) return spelt.error();
            if (warnings != nullptr) warnings->push_back(unknown_key(form, member.key));
            continue;
        }
        const Status status = member.key == "actions" ? assign(action.actions, read_group(member, warnings))
                                                      : read_member(action, form, member);
        if (!status) return invalid_input(in_quotes(member.key) + ": " + status.error().message);
    }
    return action;
}

}  // namespace

std::string_view name_of(Verb verb) { return form_of(verb).name; }

Result<Action> Action::parse(std::string_view line, std::vector<Warning>* warnings) {
    if (line.substr(std::min(line.find_first_not_of(" \t"), line.size())).starts_with('[')) {
        return invalid_input(
            "expected an action, not a list; write one JSON object a line, without brackets or commas");
    }
    return read_action(line, warnings, false);
}

std::string Action::to_json() const {
    const Form& form = form_of(verb);
    Node line = Node::object();
    const auto add_if = [&](bool present, std::string_view key, Node value) {
        if (present && form.has(key)) line.add(key, std::move(value));
    };
    Node prices = Node::object();
    for (const Price& price : cost) prices.add(price.currency, amount_node(price.amount));

    if (time) line.add("t", *time);
    line.add("do", form.name);
    if (!form.subject.empty()) line.add(form.subject, id);
    if (verb == Verb::rewind && !id.empty()) line.add("name", id);
    add_if(seq.has_value(), "seq", seq.value_or(0));
    add_if(!path.empty(), "path", path);
    add_if(true, "amount", amount_node(amount));
    add_if(count != 1, "count", count);
    add_if(!cost.empty(), verb == Verb::sell ? "refund" : "cost", std::move(prices));
    add_if(owned.has_value(), "owned", owned.value_or(0));
    add_if(unlocked.has_value(), "unlocked", unlocked.value_or(false));
    add_if(available.has_value(), "available", available.value_or(false));
    add_if(verb == Verb::flag && !on, "value", on);
    if (verb == Verb::set) line.add("value", value_node(json));
    Node members = Node::array();
    for (const Action& member : actions) members.push(verbatim_json(member.to_json()));
    add_if(true, "actions", std::move(members));
    add_if(!via.empty(), "via", via);
    add_if(force, "force", force);
    if (!why.empty()) line.add("why", why);
    return detail::to_json(line);
}

}  // namespace waymark
