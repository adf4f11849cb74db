#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "projections/text/parse.hpp"
#include "projections/text/toml_shield.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

Node convert(const toml::node& source, const std::vector<Node>& literals);

/// toml++ sorts a table by key; this restores the file's order.
Node convert_table(const toml::table& table, const std::vector<Node>& literals) {
    std::vector<std::pair<const toml::key*, const toml::node*>> members;
    members.reserve(table.size());
    for (const auto& [key, value] : table) members.emplace_back(&key, &value);
    std::ranges::sort(members,
                      [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });

    Node node = Node::object();
    node.children.reserve(members.size());
    for (const auto& [key, value] : members) node.add(key->str(), convert(*value, literals));
    return node;
}

Node convert(const toml::node& source, const std::vector<Node>& literals) {
    Node node;
    if (const auto* table = source.as_table()) {
        node = convert_table(*table, literals);
    } else if (const auto* array = source.as_array()) {
        node = Node::array();
        for (const toml::node& element : *array) node.push(convert(element, literals));
    } else if (const auto* text = source.as_string()) {
        node = Node(text->get());
    } else if (const auto* boolean = source.as_boolean()) {
        node = Node(boolean->get());
    } else if (const auto* index = source.as_integer()) {
        node = literals.at(static_cast<std::size_t>(index->get()));
    }
    node.line = static_cast<int>(source.source().begin.line);
    return node;
}

/// A fraction becomes a string, since toml++ would write the nearest double.
void append(toml::array& list, const Node& node, bool is_inline) {
    toml::array children;
    for (const Node& child : node.children) append(children, child, is_inline || node.is(Node::Type::object));
    const auto whole = read_integer(node);
    if (node.is(Node::Type::object)) {
        toml::table table;
        table.is_inline(is_inline);
        for (std::size_t i = 0; i < children.size(); ++i) table.insert(node.children[i].key, std::move(children[i]));
        list.push_back(std::move(table));
    } else if (node.is(Node::Type::array)) {
        list.push_back(std::move(children));
    } else if (node.is(Node::Type::boolean)) {
        list.push_back(node.is_true());
    } else if (node.is(Node::Type::number) && whole) {
        list.push_back(*whole);
    } else {
        list.push_back(node.text);
    }
}

}  // namespace

Result<Node> parse_toml(std::string_view text, std::string_view file) {
    const auto shielded = shield_toml(text, file);
    if (!shielded) return shielded.error();
    try {
        return convert(toml::parse(shielded->text), shielded->literals);
    } catch (const toml::parse_error& error) {
        return error_at(file, static_cast<int>(error.source().begin.line),
                        "not valid TOML: " + std::string(error.description()));
    }
}

std::optional<std::string> to_inline_toml(const Node& node) {
    const auto quoted = [](const std::string& text) {
        std::ostringstream out;
        out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
        return out.str();
    };
    if (node.is(Node::Type::null)) return std::nullopt;
    if (node.is(Node::Type::string)) return quoted(node.text);
    if (!node.is(Node::Type::array) && !node.is(Node::Type::object)) return node.text;
    std::string inside;
    for (const Node& child : node.children) {
        const auto value = to_inline_toml(child);
        if (!value) return std::nullopt;
        inside +=
            (inside.empty() ? "" : ", ") + (node.is(Node::Type::object) ? quoted(child.key) + " = " : "") + *value;
    }
    return node.is(Node::Type::object) ? "{ " + inside + " }" : "[" + inside + "]";
}

std::string to_toml(const Node& document) {
    std::ostringstream out;
    // One at a time, or toml++ would sort the sections.
    for (const Node& section : document.children) {
        toml::array value;
        append(value, section, false);
        toml::table table;
        table.insert(section.key, std::move(value[0]));
        out << (out.tellp() > 0 ? "\n" : "")
            << toml::toml_formatter(
                   table, toml::format_flags::allow_unicode_strings | toml::format_flags::indent_array_elements)
            << '\n';
    }
    return out.str();
}

}  // namespace waymark::detail
