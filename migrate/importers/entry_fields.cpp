#include "migrate/importers/entry_fields.hpp"

#include <algorithm>

#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

using Type = Node::Type;
using FieldsByName = std::map<std::string, JsonField>;

/// The members of an entry's table, but for its label.
struct Members {
    FieldsByName wanted{};
    /// The key of some other member, and of some other that may hold a number.
    std::optional<std::string> other{};
    std::optional<std::string> other_number{};
    bool has_mantissa = false;

    Members(const SavedEntry& entry, const std::vector<std::string>& names) {
        entry.field.for_each([&](const std::string& key, const JsonField& member) {
            if (entry.label ? entry.label->text.data() == member.text.data() : key == "id") return;
            if (std::ranges::count(names, key) > 0)
                return member.check_repeat_of(wanted.try_emplace(key, member).first->second);
            has_mantissa = has_mantissa || key == "m" || key == "mantissa" || key == "Mantissa";
            other = key;
            const bool is_quoted_number =
                member.is(Type::string) && Amount::parse(member.text.substr(1, member.text.size() - 2));
            if (member.is(Type::number) || is_quoted_number || (member.is_container() && !member.is_blank()))
                other_number = key;
        });
    }
};

[[noreturn]] void ask_for_value(const JsonField& table, const std::string& cause, const std::string& candidate,
                                const char* alternative = "") {
    table.fail(cause + ". Name the member to read in the map, as with value = " + excerpt(candidate) + alternative);
}

FieldsByName fields_by_layout(MapSection section, const SavedEntry& entry, const Layout& layout) {
    FieldsByName fields;
    if (entry.field.is(Type::object)) fields = Members(entry, fields_of(section)).wanted;
    for (const auto& [name, path] : layout.fields) {
        fields.erase(name);
        if (auto field = path ? entry.field.at(*path) : entry.field.as_switch(true))
            fields.emplace(name, std::move(*field));
    }
    return fields;
}

/// A table that has no number at all is a single item.
JsonField stack_size(const SavedEntry& entry) {
    static const std::vector<std::string> names{"count", "quantity", "amount"};
    const Members members(entry, names);
    if (members.has_mantissa) return entry.field;
    for (const std::string& name : names) {
        if (members.wanted.contains(name)) return members.wanted.at(name);
    }
    if (!members.other_number) return entry.field.as_switch(true);
    ask_for_value(entry.field, R"(the stack has no "count", "quantity" or "amount", so its size is unknown)",
                  *members.other_number, ", or give value = true if each stack is one item");
}

}  // namespace

FieldsByName fields_in(MapSection section, const SavedEntry& entry, const Layout& layout) {
    if (!layout.fields.empty()) return fields_by_layout(section, entry, layout);
    const std::string main = main_field_of(section);
    if (entry.is_listed && !holds_switches(section) && section != MapSection::carried)
        entry.field.fail(R"(this is a bare id or number. For a list of values by position, give the map "ids")");
    if (!entry.field.is(Type::object) || section == MapSection::values || section == MapSection::lying)
        return {{main, entry.field}};
    if (section == MapSection::carried) return {{main, stack_size(entry)}};

    Members members(entry, fields_of(section));
    if (holds_switches(section)) {
        if (!members.other) return {{main, entry.label ? entry.field.as_switch(true) : entry.field}};
        ask_for_value(entry.field, "this is a table, not true or false", *members.other,
                      ", or give value = true if being listed is enough");
    }
    if (members.has_mantissa) return {{main, entry.field}};
    const auto& doubt = members.wanted.empty() && !members.other_number ? members.other : members.other_number;
    if (doubt && !members.wanted.contains(main))
        ask_for_value(entry.field, "this table has no " + in_quotes(main) + R"( or "mantissa")", *doubt);
    return std::move(members.wanted);
}

}  // namespace waymark::detail
