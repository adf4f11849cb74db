#include "migrate/importers/godot/resource_file.hpp"

#include "events/limits.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail::godot {
namespace {

using Type = Variant::Type;

class Parser {
public:
    Parser(std::string_view text, std::string_view file) : in_(text, ';'), file_(file) {}

    Result<std::vector<Section>> run() {
        std::vector<Section> sections;
        while (in_.peek() != '\0') {
            const bool is_tag = in_.take("[");
            if (is_tag || sections.empty()) sections.push_back({.line = in_.line()});
            if (const Status status = is_tag ? read_tag(sections.back()) : read_property(sections.back()); !status)
                return status.error();
        }
        return sections;
    }

private:
    Status read_tag(Section& section) {
        section.tag = in_.advance(in_.rest().find_first_of(" \t\n]"));
        while (!in_.take("]")) {
            const std::string name(in_.take_word());
            if (name.empty() || !in_.take("=")) return expected("name=value or ]");
            if (Status status = read_value(section.attributes[name] = {}, 0); !status) return status;
        }
        return {};
    }

    Status read_property(Section& section) {
        std::string name = in_.peek() == '"' ? in_.take_string().value_or("")
                                             : std::string(in_.advance(in_.rest().find_first_of("=\n")));
        name.erase(name.find_last_not_of(" \t") + 1);
        const int line = in_.line();
        if (!in_.take("=")) return error_at(file_, line, "not a Godot resource: expected = after " + excerpt(name));
        return read_value(section.properties[name] = {}, 0);
    }

    Status read_value(Variant& value, int depth) {
        const char first = in_.peek();
        value.line = in_.line();
        if (depth > limits::nesting) return error_at(file_, value.line, "values are nested too deeply");
        if (in_.at_string()) return read_string(value);
        if (in_.take("[") || in_.take("{")) {
            value = first == '[' ? Variant{Type::list, "", {}, value.line}
                                 : Variant{Type::call, "Dictionary", {}, value.line};
            return read_items(value, first == '[' ? "]" : "}", depth);
        }
        if (first == '#') {
            value.type = Type::call;
            value.text = in_.advance(in_.rest().find_first_of(" \n,)]}"));
            return {};
        }

        if (in_.take("-")) value.text = "-";
        const bool is_number = in_.at_number();
        const std::string_view token = is_number ? in_.take_number() : in_.take_word();
        if (token.empty()) return expected("a value");
        value.text += token;
        if (is_number || is_non_finite_word(token)) value.type = Type::number;
        if (token == "true" || token == "false") value.type = Type::boolean;
        if (!value.is(Type::null) || token == "null" || token == "nil") return {};
        return read_call(value, depth);
    }

    Status read_string(Variant& value) {
        auto text = in_.take_string();
        if (!text) return error_at(file_, value.line, "not a Godot resource: this string never ends");
        value.type = Type::string;
        value.text = std::move(*text);
        return {};
    }

    /// `Vector2(1, 2)`, `Array[Resource]([...])`, or a bare class name such as `Object(...)` starts with.
    Status read_call(Variant& value, int depth) {
        value.type = Type::call;
        if ((value.text == "Array" || value.text == "Dictionary") && in_.take("[")) {
            Variant element_types;
            if (Status status = read_items(element_types, "]", depth); !status) return status;
        }
        if (!in_.take("(")) return depth > 0 ? Status() : expected("( after " + excerpt(value.text));
        if (Status status = read_items(value, ")", depth); !status) return status;
        if (value.items.size() == 1 &&
            (value.text == "Array" || value.text == "Dictionary" || value.text == "StringName")) {
            Variant inside = std::move(value.items.front());
            value = std::move(inside);
        }
        return {};
    }

    Status read_items(Variant& value, std::string_view closer, int depth) {
        while (!in_.take(closer)) {
            if (Status status = read_value(value.items.emplace_back(), depth + 1); !status) return status;
            if (value.items.back().is(Type::number) && value.text.starts_with("Packed")) value.items.pop_back();
            if (!in_.take(",") && !in_.take(":") && in_.peek() != closer.front())
                return expected("a comma or " + std::string(closer));
        }
        return {};
    }

    Status expected(const std::string& wanted) {
        const std::string_view found = in_.rest().substr(0, in_.rest().find('\n'));
        return error_at(file_, in_.line(),
                        "not a Godot resource: expected " + wanted + ", not " +
                            (in_.rest().empty() ? "the end of the file" : excerpt(found)));
    }

    Scanner in_;
    std::string_view file_;
};

}  // namespace

std::string Section::attribute(std::string_view name) const {
    const auto found = attributes.find(name);
    return found == attributes.end() ? "" : found->second.text;
}

Result<std::vector<Section>> parse_resource_file(std::string_view text, std::string_view file) {
    return Parser(text, file).run();
}

}  // namespace waymark::detail::godot
