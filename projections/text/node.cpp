#include "projections/text/node.hpp"

#include <algorithm>

#include "projections/text/quoted.hpp"

namespace waymark::detail {
namespace {

/// A negative `depth` writes everything on one line.
void write(std::string& out, const Node& node, int depth) {
    using Type = Node::Type;
    if (node.is(Type::string)) return append_quoted(out, node.text);
    if (!node.is(Type::array) && !node.is(Type::object)) {
        out += node.is(Type::null) ? "null" : node.text;
        return;
    }
    const bool indented = depth >= 0 && !node.children.empty();
    const auto break_line = [&](int level) {
        if (indented) out.append("\n").append(static_cast<std::size_t>(level) * 2, ' ');
    };
    out += node.is(Type::array) ? '[' : '{';
    for (const Node& child : node.children) {
        if (&child != node.children.data()) out += ',';
        break_line(depth + 1);
        if (node.is(Type::object)) {
            append_quoted(out, child.key);
            out += indented ? ": " : ":";
        }
        write(out, child, indented ? depth + 1 : -1);
    }
    break_line(depth);
    out += node.is(Type::array) ? ']' : '}';
}

}  // namespace

Node Node::number(Amount value) {
    Node node(value);
    node.type = Type::number;
    return node;
}

Node Node::array() {
    Node node;
    node.type = Type::array;
    return node;
}

Node Node::object(std::initializer_list<std::pair<std::string_view, Node>> members) {
    Node node;
    node.type = Type::object;
    node.children.reserve(members.size());
    for (const auto& [name, member] : members) node.add(name, member);
    return node;
}

const Node* Node::find(std::string_view name) const {
    if (!is(Type::object)) return nullptr;
    const auto member = std::ranges::find(children, name, &Node::key);
    return member == children.end() ? nullptr : &*member;
}

const Node& Node::operator[](std::string_view name) const {
    static const Node missing;
    const Node* member = find(name);
    return member != nullptr ? *member : missing;
}

void Node::push(Node element) { children.push_back(std::move(element)); }

void Node::add(std::string_view name, Node member) {
    member.key = name;
    children.reserve(4);
    children.push_back(std::move(member));
}

std::string to_json(const Node& node) {
    std::string out;
    write(out, node, -1);
    return out;
}

std::string to_pretty_json(const Node& node) {
    std::string out;
    write(out, node, 0);
    return out;
}

std::string in_quotes(std::string_view text) {
    std::string out;
    append_quoted(out, text);
    return out;
}

}  // namespace waymark::detail
