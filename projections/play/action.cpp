#include <algorithm>
#include <array>
#include <waymark/action.hpp>

#include "projections/rules/verbs.hpp"
#include "projections/text/canonical.hpp"
#include "projections/text/packed_value.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/spelling.hpp"
#include "projections/text/values.hpp"

namespace waymark {
namespace {

using namespace detail;
using Type = Node::Type;

/// The last three are the ghost's commentary, which is ignored.
constexpr std::array<std::string_view, 8> common_keys{"do",   "t",       "why",   "receipt",
                                                      "goal", "purpose", "steps", "details"};

Error missing_key(const Node& line, std::string_view key, const std::string& who) {
    std::string cause = who + " needs " + in_quotes(key);
    for (const Node& member : line.children) {
        if (!is_near_miss(member.key, key)) continue;
        return invalid_input(cause + ", but has " + in_quotes(member.key) + " (did you mean " + in_quotes(key) + "?)");
    }
    return invalid_input(std::move(cause));
}

Warning unknown_key(const VerbInfo& form, std::string_view key) {
    std::vector<std::string> known{std::string(form.subject)};
    for (const ActionField* field : form.fields) known.emplace_back(field->key);
    known.insert(known.end(), common_keys.begin(), common_keys.end());
    return {"unknown key " + excerpt(key) + " in " + in_quotes(spelling_of(form.verb)) + " is ignored" +
            did_you_mean(key, known)};
}

Result<Verb> read_verb(const Node& line) {
    if (!line.is(Type::object)) return wrong_type(R"(an action such as {"do": "earn", ...})", line);
    const Node* name = line.find("do");
    if (name == nullptr) return missing_key(line, "do", "an action");
    if (!name->is(Type::string)) return invalid_input("\"do\": " + wrong_type("the action's name", *name).message);
    if (name->text == "rate" && line.find("stat") != nullptr && line.find("currency") != nullptr)
        return invalid_input(R"("rate" takes either "currency" or "stat")");
    if (const VerbInfo* form = find_verb(name->text)) return with_subject(form->verb, line.find("stat") != nullptr);
    return invalid_input("unknown action " + excerpt(name->text) + nearest_verb(name->text));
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

/// Reads a member of a line into a member of an `Action`, by the type of that.
struct FieldReader {
    const Node& node;
    std::vector<Warning>* warnings;

    Status operator()(Amount& into) const { return assign(into, read_signed_amount(node)); }
    Status operator()(std::int64_t& into) const { return assign(into, read_integer(node)); }
    Status operator()(Seq& into) const { return assign(into, read_count(node)); }
    Status operator()(bool& into) const { return assign(into, read_boolean(node)); }
    Status operator()(std::string& into) const { return assign(into, read_string(node)); }
    Status operator()(std::vector<Price>& into) const { return assign(into, read_cost(node)); }
    Status operator()(std::vector<Action>& into) const { return assign(into, read_group(node, warnings)); }
    Status operator()(Encoding& into) const {
        for (const auto& [encoding, name] : encodings) {
            if (node.text == name) return assign(into, Result(encoding));
        }
        return wrong_type(R"("bytes", "json" or "godot")", node);
    }
    template <class T>
    Status operator()(std::optional<T>& into) const {
        return (*this)(into.emplace());
    }
};

Status read_member(Action& action, const VerbInfo& form, const Node& member, std::vector<Warning>* warnings) {
    const ActionField* field = form.find(member.key);
    if (member.key == form.subject) return assign(action.id, read_string(member));
    if (field != nullptr && field->is(ActionField::holds_json))
        return assign(action.json, Result(shallow_to_json(member)));
    if (field != nullptr && field->is(ActionField::holds_bytes)) {
        auto bytes = member.is(Type::string) ? from_hexadecimal(member.text) : std::nullopt;
        return bytes ? assign(action.bytes, Result(std::move(*bytes)))
                     : wrong_type("two hexadecimal digits a byte", member);
    }
    if (member.is(Type::object) && !member.text.empty()) {
        Node table = *parse_json(member.text);
        table.key = member.key;
        return read_member(action, form, table, warnings);
    }
    // A receipt that a shop left empty must not pass for none.
    if (member.key == "receipt" && !member.is(Type::null))
        return assign(action.receipt, member.is(Type::number) ? Result(member.text) : read_id(member));
    const bool refuses_null =
        field != nullptr && (field->is(ActionField::never_null) || field->is(ActionField::required));
    if (member.is(Type::null) && !refuses_null) return {};
    if (field != nullptr)
        return std::visit([&](auto into) { return FieldReader{member, warnings}(action.*into); }, field->member);
    if (member.key == "t") return assign(action.time, read_time(member));
    return member.key == "why" ? assign(action.why, read_string(member)) : Status();
}

Status forbid_misspelling(const Node& line, const VerbInfo& form, const std::string& unknown) {
    if (is_near_miss(unknown, "receipt"))
        return invalid_input("unknown key " + in_quotes(unknown) + R"( (did you mean "receipt"?))");
    for (const ActionField* field : form.fields) {
        if (field->is(ActionField::guards_spelling) && line.find(field->key) == nullptr &&
            is_near_miss(unknown, field->key))
            return invalid_input("unknown key " + in_quotes(unknown) + " (did you mean " + in_quotes(field->key) +
                                 "?)");
    }
    return {};
}

/// The reverse of `FieldReader`.
struct FieldWriter {
    Node operator()(const auto& value) const { return value; }
    Node operator()(Encoding encoding) const { return name_of_encoding(encoding); }
    Node operator()(const Amount& amount) const { return amount_node(amount); }
    Node operator()(const std::vector<Price>& cost) const {
        Node prices = Node::object();
        for (const Price& price : cost) prices.add(price.currency, amount_node(price.amount));
        return prices;
    }
    Node operator()(const std::vector<Action>& actions) const {
        Node members = Node::array();
        for (const Action& member : actions) members.push(verbatim_json(member.to_json()));
        return members;
    }
    template <class T>
    Node operator()(const std::optional<T>& value) const {
        return value.value_or(T{});
    }
};

Result<Action> read_action(std::string_view line, std::vector<Warning>* warnings, bool is_member) {
    const auto node = parse_shallow_json(line);
    if (!node && node.error().code == ErrorCode::too_large && line.find("\"actions\"") != std::string_view::npos)
        return Error{ErrorCode::too_large, node.error().message + ", which holds for a group's actions too"};
    if (!node) return node.error();
    const auto verb = read_verb(*node);
    if (!verb) return verb.error();
    if (is_member && *verb == Verb::group) return invalid_input("groups do not nest");

    const VerbInfo& form = info_of(*verb);
    if (!form.subject.empty() && node->find(form.subject) == nullptr)
        return missing_key(*node, form.subject, in_quotes(spelling_of(form.verb)));
    Action action{.verb = *verb};
    for (const ActionField* field : form.fields) {
        if (field->is(ActionField::required) && node->find(field->key) == nullptr)
            return missing_key(*node, field->key, in_quotes(spelling_of(form.verb)));
        if (field == &field::amount_or_one) action.amount = 1;
    }
    for (const Node& member : node->children) {
        const bool is_subject = !member.key.empty() && member.key == form.subject;
        if (!is_subject && !form.has(member.key) && std::ranges::count(common_keys, member.key) == 0) {
            if (const Status spelt = forbid_misspelling(*node, form, member.key); !spelt) return spelt.error();
            if (warnings != nullptr) warnings->push_back(unknown_key(form, member.key));
        } else if (const Status read = read_member(action, form, member, warnings); !read) {
            return invalid_input(in_quotes(member.key) + ": " + read.error().message);
        }
    }
    return action;
}

}  // namespace

std::string_view name_of(Verb verb) { return is_known(verb) ? info_of(verb).name : "unknown"; }

std::string detail::nearest_verb(std::string_view name) {
    std::vector<std::string> names(verbs.size());
    std::ranges::transform(verbs, names.begin(), &VerbInfo::name);
    return did_you_mean(name, names);
}

Result<Action> Action::parse(std::string_view line, std::vector<Warning>* warnings) {
    if (line.substr(std::min(line.find_first_not_of(" \t"), line.size())).starts_with('[')) {
        return invalid_input(
            "expected an action, not a list; write one JSON object a line, without brackets or commas");
    }
    return read_action(line, warnings, false);
}

std::string Action::to_json() const {
    Node line = Node::object();
    if (time) line.add("t", *time);
    line.add("do", is_known(verb) ? spelling_of(verb) : name_of(verb));
    if (!is_known(verb)) return detail::to_json(line);
    if (!info_of(verb).subject.empty()) line.add(info_of(verb).subject, id);
    const Action usual;
    for (const ActionField* field : info_of(verb).fields) {
        const auto write = [&](auto member) {
            if (field->is(ActionField::required) || field == &field::amount_or_one || this->*member != usual.*member)
                line.add(field->key, field->is(ActionField::holds_json)    ? value_node(json)
                                     : field->is(ActionField::holds_bytes) ? Node(to_hexadecimal(bytes))
                                                                           : FieldWriter{}(this->*member));
        };
        std::visit(write, field->member);
    }
    if (!why.empty()) line.add("why", why);
    if (!receipt.empty()) line.add("receipt", receipt);
    return detail::to_json(line);
}

}  // namespace waymark
