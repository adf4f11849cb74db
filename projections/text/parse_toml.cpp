#include <toml++/toml.h>

#include <algorithm>

#include "projections/text/parse.hpp"
#include "projections/text/toml_shield.hpp"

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

/// The parser's description without its preamble, which names the parser's own state.
std::string cause_of(const toml::parse_error& error) {
    std::string_view cause = error.description();
    if (const auto colon = cause.find(": "); colon != std::string_view::npos) cause.remove_prefix(colon + 2);
    return std::string(cause);
}

}  // namespace

Result<Node> parse_toml(std::string_view text, std::string_view file) {
    const auto shielded = shield_toml(text, file);
    if (!shielded) return shielded.error();
    try {
        return convert(toml::parse(shielded->text), shielded->literals);
    } catch (const toml::parse_error& error) {
        return error_at(file, static_cast<int>(error.source().begin.line), "not valid TOML: " + cause_of(error));
    }
}

}  // namespace waymark::detail
