#include "store/bindings/godot/native/action_reader.hpp"

#include <deque>

#include "store/bindings/c/boundary.hpp"
#include "store/bindings/godot/native/amount.hpp"
#include "store/bindings/godot/native/values.hpp"

namespace waymark::godot {
namespace {

/// Each says whether the value was plainly of that type.
struct FieldFiller {
    const Variant& value;

    bool operator()(auto& /*into*/) const { return false; }
    bool operator()(Amount& into) const {
        const Result<Amount> amount = read_amount(value);
        into = amount ? *amount : Amount();
        return amount.ok();
    }
    bool operator()(std::int64_t& into) const {
        into = value.integer();
        return value.type() == types::integer;
    }
    bool operator()(bool& into) const {
        into = value.boolean();
        return value.type() == types::boolean;
    }
    bool operator()(std::string& into) const {
        if (value.is_text()) into = value.text();
        return value.is_text();
    }
    bool operator()(std::vector<Price>& into) const {
        if (value.type() != types::dictionary) return false;
        Variant currency;
        for (Cursor keys(value); keys.next(currency);) {
            if (!FieldFiller{value.get(currency)}(into.emplace_back(Price{currency.text()}).amount)) return false;
        }
        return true;
    }
    template <class T>
    bool operator()(std::optional<T>& into) const {
        return (*this)(into.emplace());
    }
};

bool fill(Action& action, const detail::VerbInfo& verb, const ActionReader::Member& member) {
    const FieldFiller filler{*member.value};
    if (const detail::ActionField* field = verb.find(member.key))
        return !field->is(detail::ActionField::holds_bytes) &&
               std::visit([&](auto into) { return filler(action.*into); }, field->member);
    if (member.key == "why") return filler(action.why);
    return member.key == "do" || (!member.key.empty() && member.key == verb.subject && filler(action.id));
}

bool is_complete(const detail::VerbInfo& verb, std::span<const ActionReader::Member> members) {
    const auto has = [&](std::string_view key) {
        return key.empty() || std::ranges::count(members, key, &ActionReader::Member::key) > 0;
    };
    return has(verb.subject) && std::ranges::all_of(verb.fields, [&](const detail::ActionField* field) {
               return has(field->key) ||
                      (!field->is(detail::ActionField::required) && field != &detail::field::amount_or_one);
           });
}

}  // namespace

Action ActionReader::read(const Variant& line, bool is_member) {
    const Variant name = line.type() == types::dictionary ? line.get("do") : Variant();
    const detail::VerbInfo* verb = name.is_text() ? detail::find_verb(name.text()) : nullptr;
    if (verb == nullptr)
        return detail::or_throw(Action::parse(line.is_text() ? line.text() : to_json(line), &warnings));
    std::deque<std::pair<std::string, Variant>> held;
    std::vector<Member> members;
    Variant key;
    for (Cursor keys(line); keys.next(key);) {
        const auto& [text, value] = held.emplace_back(key.text(), line.get(key));
        members.push_back({text, &value});
    }
    return read(*verb, members, is_member);
}

Action ActionReader::read(const detail::VerbInfo& verb, std::span<const Member> members, bool is_member) {
    if (is_member && verb.verb == Verb::group) detail::throw_error(ErrorCode::invalid_input, "groups do not nest");
    // The game's own values are inside these, and JSON would change them.
    const auto inner = std::ranges::find_if(members, [&](const Member& member) {
        return (verb.verb == Verb::set && member.key == "value") ||
               (verb.verb == Verb::group && member.key == "actions" && member.value->type() == types::array);
    });
    const Member* whole = inner != members.end() ? &*inner : nullptr;
    Action action{.verb = verb.verb};
    const auto is_plain = [&](const Member& member) { return &member == whole || fill(action, verb, member); };
    if (!is_complete(verb, members) || !std::ranges::all_of(members, is_plain)) {
        // The reader of lines knows the defaults and the other spellings, and words the mistakes.
        Variant line = Variant::dictionary({{"do", verb.name}});
        for (const Member& member : members) line.set(member.key, &member == whole ? Variant::array(0) : *member.value);
        action = detail::or_throw(Action::parse(to_json(line), &warnings));
    }
    if (whole != nullptr && verb.verb == Verb::set) encode(*whole->value, action);
    if (whole != nullptr && verb.verb == Verb::group) {
        pending_ = Variant::empty(types::dictionary);
        Variant line;
        for (Cursor lines(*whole->value); lines.next(line);) {
            auto member = detail::guarded([&] { return read(line, true); });
            if (!member) {
                detail::throw_error(member.error().code, "action " + std::to_string(action.actions.size() + 1) +
                                                             " of the group: " + member.error().message);
            }
            action.actions.push_back(std::move(*member));
        }
    }
    return action;
}

void ActionReader::encode(const Variant& value, Action& action) {
    Variant encoded =
        encode_.call("call", {std::string_view(action.id), value, std::string_view(action.path), pending_});
    if (encoded.type() == types::array)
        detail::throw_error(static_cast<ErrorCode>(encoded.at(0).integer()), encoded.at(1).text());
    if (encoded.type() != types::bytes) detail::throw_error(ErrorCode::invalid_input, "the value could not be read");
    action.path.clear();
    action.bytes = encoded.bytes();
    action.encoding = Encoding::godot;
    action.json = action.bytes.empty() ? "null" : "";
    action.verb = action.bytes.empty() ? Verb::set : Verb::store;
}

}  // namespace waymark::godot
