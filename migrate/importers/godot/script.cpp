#include "migrate/importers/godot/script.hpp"

#include "migrate/importers/godot/scanner.hpp"

namespace waymark::detail::godot {
namespace {

/// Takes source text up to the first of `stops` that is outside brackets, strings and comments.
std::string_view take_until(Scanner& in, std::string_view stops) {
    const std::string_view start = in.rest();
    for (int depth = 0; !in.rest().empty();) {
        const char c = in.rest().front();
        if (depth <= 0 && stops.find(c) != std::string_view::npos) break;
        if (c == '"' || c == '\'') {
            in.take_string();
            continue;
        }
        if (c == '(' || c == '[' || c == '{') ++depth;
        if (c == ')' || c == ']' || c == '}') --depth;
        in.advance(c == '#' ? in.rest().find('\n') : c == '\\' ? 2 : 1);
    }
    return start.substr(0, start.size() - in.rest().size());
}

/// Reads `name: type = expression`, in which all but the name is optional, up to one of `stops`.
std::pair<std::string, Declaration> read_declaration(Scanner& in, std::string_view stops) {
    std::string name(in.take_word());
    Declaration declaration{.line = in.line()};
    const bool has_colon = in.take(":");
    if (has_colon) {
        declaration.type = in.take_word();
        take_until(in, "=" + std::string(stops));
    }
    if (in.take("=")) declaration.expression = take_until(in, stops);
    const bool is_bare = has_colon && declaration.type.empty() && declaration.expression.empty();
    declaration.has_accessor = in.peek() == ':' || is_bare || declaration.type == "set" || declaration.type == "get";
    return {std::move(name), std::move(declaration)};
}

class ScriptReader {
public:
    Script run(std::string_view text) {
        Scanner in(text, '#');
        while (!in.rest().empty()) {
            const std::size_t indent = in.advance(in.rest().find_first_not_of(" \t")).size();
            do {
                const int line = in.line();
                Scanner statement(take_until(in, ";\n"), '#', line);
                if (statement.peek() != '\0') read_statement(statement, indent);
            } while (in.advance(1) == ";");
        }
        return std::move(script_);
    }

private:
    void read_statement(Scanner& in, std::size_t indent) {
        if (indent > 0) {
            if (in_init_) read_assignment(in);
            return;
        }
        in_init_ = false;
        while (in.take("@")) {
            in.take_word();
            if (!in.take("(")) continue;
            take_until(in, ")");
            in.advance(1);
        }
        for (std::string_view keyword = in.take_word(); !keyword.empty(); keyword = in.take_word()) {
            if (keyword == "class_name") {
                script_.class_name = in.take_word();
            } else if (keyword == "extends") {
                script_.base_path = in.take_string().value_or("");
                script_.base_class = in.take_word();
            } else if (keyword == "const" || keyword == "var") {
                (keyword == "var" ? script_.variables : script_.constants).insert(read_declaration(in, ":"));
                return;
            } else {
                if (keyword == "func" && in.take_word() == "_init" && in.take("(")) read_parameters(in);
                return;
            }
        }
    }

    void read_parameters(Scanner& in) {
        in_init_ = true;
        script_.init = {in.line()};
        do {
            parameters_.insert(read_declaration(in, ",)"));
        } while (in.take(","));
        take_until(in, ")");
        in.advance(1);
        take_until(in, ":");
        if (in.take(":") && in.peek() != '\0') read_assignment(in);
    }

    void read_assignment(Scanner& in) {
        Constructor& init = script_.init.value();
        std::string name(in.take_word());
        if (name == "pass") return;
        const bool through_self = name == "self" && in.take(".");
        if (through_self) name = in.take_word();
        if (!in.take("=") || (!through_self && parameters_.contains(name))) init.only_assigns = false;

        Declaration assigned{.expression = std::string(in.rest()), .line = in.line()};
        const auto parameter = parameters_.find(in.take_word());
        if (parameter != parameters_.end() && in.peek() == '\0') assigned = parameter->second;
        if (assigned.expression.empty()) init.only_assigns = false;
        init.assignments[name] = std::move(assigned);
    }

    Script script_;
    Declarations parameters_;
    bool in_init_ = false;
};

}  // namespace

Script parse_script(std::string_view text) { return ScriptReader().run(text); }

}  // namespace waymark::detail::godot
