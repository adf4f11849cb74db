#include "store/replay/rule_changes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "events/utf8.hpp"
#include "projections/rules/refs.hpp"
#include "projections/rules/write.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

using Changes = std::vector<std::string>;

/// "{amount: 50, currency: gold}", with keys in order so that equal values read the same.
std::string plain_text(const Node& node) {
    const bool is_object = node.is(Node::Type::object);
    if (!is_object && !node.is(Node::Type::array)) return node.is(Node::Type::null) ? "none" : node.text;
    std::vector<std::string> parts;
    parts.reserve(node.children.size());
    for (const Node& child : node.children) parts.push_back((is_object ? child.key + ": " : "") + plain_text(child));
    if (is_object) std::ranges::sort(parts);
    std::string text;
    for (const std::string& part : parts) text.append(text.empty() ? "" : ", ").append(part);
    return is_object ? "{" + text + "}" : "[" + text + "]";
}

/// The entries of a rules file by "goal rich", with the ids in `names`.
std::map<std::string, Node> entries_of(RuleSet rules, const Names& names) {
    visit_all_refs(rules, [&](Kind kind, Ref& ref) {
        if (ref.ordinal != no_ordinal) ref.id = names[kind][ref.ordinal];
    });
    rules.chapters.reset();
    rules.version.clear();
    std::map<std::string, Node> entries;
    for (const Node& section : rules_to_node(rules).children) {
        if (section.is(Node::Type::object)) entries[section.key] = section;
        if (!section.is(Node::Type::array)) continue;
        for (const Node& entry : section.children) {
            const std::string& id = entry["id"].text;
            entries[section.key + " " + (id.empty() ? entry["from"].text + " to " + entry["to"].text : id)] = entry;
        }
    }
    return entries;
}

/// Of a list, only the elements that `other` lacks.
std::string differing_text(Node value, const Node& other) {
    if (value.is(Node::Type::array) && other.is(Node::Type::array)) {
        std::set<std::string> shared;
        for (const Node& element : other.children) shared.insert(plain_text(element));
        std::erase_if(value.children, [&](const Node& element) { return shared.contains(plain_text(element)); });
    }
    return shortened(plain_text(value), 300);
}

void compare_entries(const std::string& name, const Node& before, const Node& after, Changes& changes) {
    std::set<std::string> keys;
    for (const Node* entry : {&before, &after}) {
        for (const Node& member : entry->children) keys.insert(member.key);
    }
    keys.erase("was");
    for (const std::string& key : keys) {
        const std::string was = differing_text(before[key], after[key]);
        const std::string is = differing_text(after[key], before[key]);
        if (was == is) continue;
        changes.emplace_back("changed ").append(name).append(" ").append(key).append(" from ").append(was);
        changes.back().append(" to ").append(is);
    }
}

void add_renames(const Names& before, const Names& after, Changes& changes) {
    for (std::size_t number = 0; number < kind_count; ++number) {
        const auto kind = static_cast<Kind>(number);
        for (Ordinal ordinal = 0; ordinal < before[kind].size(); ++ordinal) {
            if (before[kind][ordinal] == after[kind][ordinal]) continue;
            changes.push_back("renamed " + std::string(name_of(kind)) + " " + before[kind][ordinal] + " to " +
                              after[kind][ordinal]);
        }
    }
}

}  // namespace

std::string rule_changes_text(const Catalog& before, const Catalog& after) {
    constexpr std::size_t most = 200;
    Changes changes;
    add_renames(before.names, after.names, changes);
    const auto old_entries = entries_of(*before.rules, after.names);
    const auto new_entries = entries_of(*after.rules, after.names);
    for (const auto& [name, entry] : old_entries) {
        if (const auto now = new_entries.find(name); now != new_entries.end()) {
            compare_entries(name, entry, now->second, changes);
        } else {
            changes.push_back("removed " + name);
        }
    }
    for (const auto& [name, entry] : new_entries) {
        if (!old_entries.contains(name)) changes.push_back("added " + name);
    }

    std::string text;
    for (std::size_t i = 0; i < std::min(most, changes.size()); ++i) text.append(i == 0 ? "" : "; ").append(changes[i]);
    return changes.size() > most ? text + "; and " + std::to_string(changes.size() - most) + " more" : text;
}

}  // namespace waymark::replay
