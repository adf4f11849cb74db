#pragma once

#include <filesystem>
#include <optional>
#include <waymark/action.hpp>

#include "events/codec/failure.hpp"
#include "events/paths.hpp"
#include "projections/text/parse.hpp"

/// A report is a result with parts, in the shape of JSON. Each layer lists its own in a `reports.inl`, a row for each
/// key. These macros make the writers from those rows, and tools/declare makes each language's declarations.
///
///     WAYMARK_REPORT(C++ type, name in the bindings, help)
///     WAYMARK_EXTENDS(type, value)             all the keys of another report, or of some Json
///     WAYMARK_KEY(key, type, help, value)      `it` is the thing reported
///     WAYMARK_END
///
/// A type is a report's C++ type, an enumeration that has a `name_of`, `bool`, `int`, `double`, `Amount`, `Action`,
/// `Error`, or one of those below.
namespace waymark::detail {

namespace shape {
/// Of 64 bits.
struct Integer {};
/// Milliseconds since 1970.
struct Date {};
struct Text {};
/// Text that is "" where it does not apply. C# shows that as null.
struct Blank {};
/// Any bytes, as a text that may hold zeros. It is only ever a whole result.
struct Bytes {};
/// Any value, from its text or its tree.
struct Json {};
/// Null where the value is empty.
template <class T>
struct Maybe {};
/// The key is left out where the value is empty.
template <class T>
struct Omitted {};
template <class T>
struct List {};
/// By id, from pairs.
template <class T>
struct Map {};
}  // namespace shape

/// Picks the writer of a type, wherever in this namespace that is declared.
template <class T>
struct As {};

template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Amount>
Node write_as(As<T>, const std::type_identity_t<T>& value) {
    if constexpr (std::is_enum_v<T>) {
        return name_of(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        return Node::number(value);
    } else {
        return value;
    }
}
Node write_as(As<shape::Integer>, std::integral auto value) { return value; }
inline Node write_as(As<shape::Date>, std::int64_t value) { return value; }
inline Node write_as(As<shape::Json>, Node tree) { return tree; }
inline Node write_as(As<shape::Json>, const std::string& json) { return or_throw(parse_json(json)); }
inline Node write_as(As<Action>, const Action& action) { return or_throw(parse_json(action.to_json())); }
inline Node write_as(As<Error>, const Error& error) {
    return Node::object({{"code", static_cast<int>(error.code)}, {"message", error.message}});
}

template <class Value>
Node write_as(As<shape::Text>, const Value& value) {
    if constexpr (std::is_same_v<Value, std::filesystem::path>) {
        return utf8_of(value);
    } else if constexpr (std::is_same_v<Value, Warning>) {
        return value.to_string();
    } else {
        return std::string_view(value);
    }
}
inline Node write_as(As<shape::Bytes>, const std::string& bytes) { return std::string_view(bytes); }
Node write_as(As<shape::Blank>, const auto& value) { return write_as(As<shape::Text>{}, value); }

template <class T, class Value>
Node write_as(As<shape::Maybe<T>>, const Value& value) {
    if constexpr (requires { value.has_value(); }) {
        return value ? write_as(As<T>{}, *value) : Node();
    } else {
        return value.empty() ? Node() : write_as(As<T>{}, value);
    }
}

template <class T>
Node write_as(As<shape::List<T>>, const auto& values) {
    Node list = Node::array();
    for (const auto& value : values) list.push(write_as(As<T>{}, value));
    return list;
}

template <class T>
Node write_as(As<shape::Map<T>>, const auto& pairs) {
    Node object = Node::object();
    for (const auto& [id, value] : pairs) object.add(id, write_as(As<T>{}, value));
    return object;
}

template <class T>
void write_key(As<T> type, Node& report, std::string_view key, const auto& value) {
    report.add(key, write_as(type, value));
}

template <class T>
void write_key(As<shape::Omitted<T>>, Node& report, std::string_view key, const auto& value) {
    if (Node node = write_as(As<shape::Maybe<T>>{}, value); !node.is(Node::Type::null))
        report.add(key, std::move(node));
}

template <class T>
[[nodiscard]] Node report_of(const T& thing) {
    return write_as(As<T>{}, thing);
}

/// For a key whose value is a list of something about each of some things.
template <class Range, class Project>
[[nodiscard]] auto each_of(const Range& things, const Project& project) {
    std::vector<std::decay_t<std::invoke_result_t<Project, decltype(*things.begin())>>> values;
    values.reserve(things.size());
    for (const auto& thing : things) values.push_back(std::invoke(project, thing));
    return values;
}

}  // namespace waymark::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define WAYMARK_REPORT(Type, Name, help)             \
    inline Node write_as(As<Type>, const Type& it) { \
        using namespace shape;                       \
        Node report = Node::object();
#define WAYMARK_EXTENDS(Type, ...) report = write_as(As<Type>{}, __VA_ARGS__);
#define WAYMARK_KEY(key, Type, help, ...) write_key(As<Type>{}, report, #key, __VA_ARGS__);
#define WAYMARK_END \
    return report;  \
    }
// NOLINTEND(bugprone-macro-parentheses)
