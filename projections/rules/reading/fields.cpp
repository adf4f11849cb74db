#include "projections/rules/reading/fields.hpp"

#include <algorithm>
#include <set>

#include "projections/text/node.hpp"
#include "projections/text/spelling.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

bool contains(const Keys& keys, std::string_view key) { return std::ranges::find(keys, key) != keys.end(); }

/// TOML puts a line such as `flag = [{ id = "a" }]` into the table whose header is above it.
bool is_section_of_file(const Node& member) {
    if (member.key == "world") return member.is(Node::Type::object);
    const bool lists_tables =
        member.is(Node::Type::array) && !member.children.empty() && member.children.front().is(Node::Type::object);
    return lists_tables && contains(table_keys().at("file"), member.key);
}

}  // namespace

Fields::Fields(const Node& table, const Keys& keys, Draft& draft) : table_(table), keys_(keys), draft_(draft) {
    if (!table.is(Node::Type::object)) {
        if (!table.is(Node::Type::null)) reject(table.key, table, wrong_type("a table", table));
        return;
    }
    for (const Node& member : table.children) {
        if (contains(keys, member.key)) continue;
        if (is_section_of_file(member)) {
            draft.misplaced.push_back({member.line, member.key});
            continue;
        }
        draft.notes.push_back({member.line,
                               "unknown key " + excerpt(member.key) + " is ignored" + did_you_mean(member.key, keys),
                               member.key});
    }
}

const Node* Fields::find(std::string_view key) const {
    const Node* member = table_.find(key);
    return member == nullptr || member->is(Node::Type::null) ? nullptr : member;
}

const Node* Fields::misspelling_of(std::string_view key) const {
    if (find(key) != nullptr) return nullptr;
    for (const Node& member : table_.children) {
        if (!contains(keys_, member.key) && is_near_miss(member.key, key)) return &member;
    }
    return nullptr;
}

void Fields::forbid_misspelling(std::string_view key) const {
    if (const Node* member = misspelling_of(key)) {
        draft_.reject(member->line,
                      "unknown key " + in_quotes(member->key) + " (did you mean " + in_quotes(key) + "?)");
    }
}

void Fields::require(std::string_view key) const {
    if (find(key) != nullptr) return;
    forbid_misspelling(key);
    draft_.reject(table_.line, in_quotes(key) + " is missing");
}

void Fields::reject(std::string_view key, const Node& value, const Error& cause) const {
    draft_.reject(value.line, (key.empty() ? "" : excerpt(key) + ": ") + cause.message);
}

std::span<const Node> Fields::list(std::string_view key) const {
    const Node* member = find(key);
    if (member == nullptr) return {};
    return member->is(Node::Type::array) ? std::span(member->children) : std::span(member, 1);
}

std::vector<const Node*> Fields::members(std::string_view key) const {
    std::vector<const Node*> sorted;
    const Node* table = find(key);
    if (table == nullptr) return sorted;
    if (!table->is(Node::Type::object)) {
        reject(key, *table, wrong_type("a table such as { lamp = 1 }", *table));
        return sorted;
    }
    for (const Node& member : table->children) sorted.push_back(&member);
    std::ranges::sort(sorted, {}, &Node::key);
    return sorted;
}

Ref Fields::ref(std::string_view key, Kind kind) const {
    auto id = read(key, read_id);
    if (!id) return {};
    if (kind != Kind::value) draft_.mentions.push_back({kind, *id, find(key)->line});
    return {std::move(*id)};
}

Ref Fields::ref_or_prefix(std::string_view key, Kind kind) const {
    Ref found = ref(key, kind);
    if (kind != Kind::value && is_prefix(found.id)) draft_.mentions.back().is_prefix = true;
    return found;
}

std::vector<Ref> Fields::refs(std::string_view key, Kind kind, bool with_prefixes) const {
    std::vector<Ref> found;
    std::set<std::string_view> seen;
    for (const Node& element : list(key)) {
        auto id = convert(key, element, read_id);
        if (!id || !seen.insert(element.text).second) continue;
        if (kind != Kind::value)
            draft_.mentions.push_back({kind, *id, element.line, false, with_prefixes && is_prefix(*id)});
        found.push_back({std::move(*id)});
    }
    return found;
}

}  // namespace waymark::detail
