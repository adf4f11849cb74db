#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace waymark::detail::godot {

/// A value in a resource file or a script.
struct Variant {
    enum class Type { null, boolean, number, string, list, call };

    Type type = Type::null;
    /// A number's spelling, a string's content, or what is called: "ExtResource", "Vector2", "preload".
    std::string text{};
    /// Elements or arguments. A dictionary is a call of "Dictionary" with keys and values in turn.
    std::vector<Variant> items{};
    int line = 0;

    [[nodiscard]] bool is(Type wanted) const { return type == wanted; }
};

/// Reads the tokens that resource files and GDScript share.
class Scanner {
public:
    /// `comment` starts a comment that runs to the end of its line.
    Scanner(std::string_view text, char comment, int line = 1) : rest_(text), comment_(comment), line_(line) {}

    [[nodiscard]] int line() const { return line_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }
    std::string_view advance(std::size_t count);

    /// Each of these first skips spaces, line ends and comments. `peek` gives 0 at the end.
    [[nodiscard]] char peek();
    bool take(std::string_view symbol);
    /// An identifier, or nothing.
    std::string_view take_word();
    [[nodiscard]] bool at_number();
    /// From a digit or point, without sign.
    std::string_view take_number();
    /// Whether a string, StringName, NodePath or raw string comes next.
    [[nodiscard]] bool at_string();
    /// Nothing if it never ends.
    std::optional<std::string> take_string();

private:
    void take_escape(std::string& out);
    char32_t take_hex(std::size_t digits);

    std::string_view rest_;
    char comment_;
    int line_;
};

}  // namespace waymark::detail::godot
