#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

/// The tables of store/bindings/tables/ and each layer's reports.inl, as plain data. The verbs are in
/// projections/rules/verbs.hpp.
namespace waymark::declare {

struct Constant {
    std::string name;
    int value = 0;
    std::string help{};
};

struct Enum {
    std::string name;
    /// Empty for flags. Both are empty for one that appears only in reports, by its constants' names.
    std::string c_type;
    std::string prefix;
    std::string help;
    std::vector<Constant> constants{};
};

struct Member {
    std::string c_type;
    std::string name;
    std::string help;
    /// In WebAssembly, as is a struct's size.
    std::size_t offset = 0;
};

struct Struct {
    /// Without "waymark_", as are the names of objects and calls.
    std::string name;
    std::string help;
    std::vector<Member> members{};
    std::size_t size = 0;
    std::size_t alignment = 1;
};

/// A type in a report, such as List<Text>: "List" of "Text".
struct Shape {
    std::string name;
    std::vector<Shape> of{};

    [[nodiscard]] static Shape parse(std::string_view text);
};

struct Key {
    std::string name;
    Shape shape;
    std::string help;
};

struct Report {
    /// What shapes call it, and what the bindings do.
    std::string cpp_type;
    std::string name;
    std::string help;
    /// The report whose keys it has too, or "Json" if it has keys that are not listed.
    std::string extends{};
    std::vector<Key> keys{};
};

/// How a parameter or a result crosses the C interface.
struct Type {
    std::string name;
    std::string c_type;
    /// C++ that makes the argument from `{0}`, whose name is `{1}`.
    std::string from_c = "{0}";
};

struct Parameter {
    Type type;
    std::string name;
};

struct Call {
    /// All but `value` return a code. The last three store their result through one more parameter.
    enum class Returns { value, status, report, object, number };

    std::string name;
    std::string help;
    std::vector<Parameter> parameters;
    Returns returns = Returns::value;
    /// Its name is the shape of a report. Its C type is what is returned or stored.
    Type result;
    /// Empty if it is defined by hand.
    std::string body;
};

struct Section {
    std::string name;
    std::string help;
    std::vector<Call> calls{};
};

struct Model {
    std::vector<Enum> enums;
    std::vector<std::string> objects;
    std::vector<Struct> structs;
    std::vector<Report> reports;
    std::vector<Section> sections;

    [[nodiscard]] static Model read();

    /// These give null if there is none.
    [[nodiscard]] const Enum* find_enum(std::string_view name_or_c_type) const;
    [[nodiscard]] const Struct* find_struct(std::string_view c_type) const;
    [[nodiscard]] const Report* find_report(std::string_view cpp_type) const;
    /// A name that no table has is a C type.
    [[nodiscard]] Type type(std::string_view name) const;
};

}  // namespace waymark::declare
