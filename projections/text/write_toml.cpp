#include "projections/text/write_toml.hpp"

#include <algorithm>

namespace waymark::detail {
namespace {

using Type = Node::Type;

constexpr std::size_t line_width = 100;

/// As in JSON, except that TOML forbids a bare DEL.
std::string toml_string(std::string_view text) {
    std::string out;
    for (const char c : in_quotes(text)) out += c == '\x7F' ? std::string("\\u007f") : std::string(1, c);
    return out;
}

std::string toml_key(std::string_view key) {
    constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return !key.empty() && key.find_first_not_of(bare) == std::string_view::npos ? std::string(key) : toml_string(key);
}

std::string inline_value(const Node& node) {
    if (node.is(Type::string)) return toml_string(node.text);
    if (!node.is(Type::array) && !node.is(Type::object)) return node.text;
    std::string inside;
    for (const Node& child : node.children) {
        if (!inside.empty()) inside += ", ";
        if (node.is(Type::object)) inside += toml_key(child.key) + " = ";
        inside += inline_value(child);
    }
    if (node.is(Type::array)) return "[" + inside + "]";
    return inside.empty() ? "{}" : "{ " + inside + " }";
}

void write_member(std::string& out, const Node& member) {
    std::string value = inline_value(member);
    if (member.is(Type::array) && member.key.size() + value.size() > line_width) {
        value = "[\n";
        for (const Node& element : member.children) value += "  " + inline_value(element) + ",\n";
        value += "]";
    }
    out += toml_key(member.key) + " = " + value + "\n";
}

void write_table(std::string& out, const std::string& header, const Node& table) {
    out += (out.empty() ? "" : "\n") + header + "\n";
    for (const Node& member : table.children) write_member(out, member);
}

bool is_table(const Node& node) { return node.is(Type::object); }

bool is_list_of_tables(const Node& node) {
    return node.is(Type::array) && !node.children.empty() && std::ranges::all_of(node.children, is_table);
}

}  // namespace

std::string to_toml(const Node& document) {
    std::string out;
    for (const Node& member : document.children) {
        if (!is_table(member) && !is_list_of_tables(member)) write_member(out, member);
    }
    for (const Node& member : document.children) {
        if (is_table(member)) write_table(out, "[" + toml_key(member.key) + "]", member);
        if (!is_list_of_tables(member)) continue;
        for (const Node& table : member.children) write_table(out, "[[" + toml_key(member.key) + "]]", table);
    }
    return out;
}

}  // namespace waymark::detail
