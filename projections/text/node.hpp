#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include <waymark/amount.hpp>

namespace waymark::detail {

/// A JSON or TOML value, read or to be written. Unlike the parsers' own trees it keeps a number's spelling and
/// each value's line.
struct Node {
    enum class Type { null, boolean, number, string, array, object };

    Type type = Type::null;
    /// A string's content, a number's spelling, or "true" or "false".
    std::string text;
    /// An array's elements or an object's members, in order.
    std::vector<Node> children;
    /// This value's name, if its parent is an object.
    std::string key;
    /// From 1, or 0 if it was not read from a file.
    int line = 0;

    Node() = default;
    Node(std::string value) : type(Type::string), text(std::move(value)) {}
    Node(std::string_view value) : Node(std::string(value)) {}
    Node(const char* value) : Node(std::string(value)) {}
    /// As a string, which any JSON reader keeps exact.
    Node(Amount value) : Node(value.to_string()) {}
    template <std::integral Integer>
    Node(Integer value) {
        if constexpr (std::same_as<Integer, bool>) {
            type = Type::boolean;
            text = value ? "true" : "false";
        } else {
            type = Type::number;
            text = std::to_string(value);
        }
    }

    static Node number(Amount value);
    static Node array();
    template <class Range>
    static Node array(const Range& values) {
        Node result = array();
        for (const auto& value : values) result.push(value);
        return result;
    }
    static Node object(std::initializer_list<std::pair<std::string_view, Node>> members = {});

    [[nodiscard]] bool is(Type wanted) const { return type == wanted; }
    [[nodiscard]] bool is_true() const { return is(Type::boolean) && text == "true"; }
    /// The first member of that name, or null.
    [[nodiscard]] const Node* find(std::string_view name) const;
    /// The same, with a JSON null for a missing member.
    const Node& operator[](std::string_view name) const;

    void push(Node element);
    /// Appends a member, without looking for one of the same name.
    void add(std::string_view name, Node member);
};

/// JSON on one line without spaces. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string to_json(const Node& node);
/// Indented JSON.
[[nodiscard]] std::string to_pretty_json(const Node& node);
/// An object of tables and lists of tables, without nulls, as TOML. Those get headers, and the rest is inline.
[[nodiscard]] std::string to_toml(const Node& document);
/// A value on one line, with its numbers as they are spelt. Nothing if it holds a null, which TOML lacks.
[[nodiscard]] std::optional<std::string> to_inline_toml(const Node& node);
/// `text` in double quotes with JSON's escapes, as messages show an id.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace waymark::detail
