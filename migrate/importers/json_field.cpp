#include "migrate/importers/json_field.hpp"

#include <algorithm>

#include "events/limits.hpp"
#include "events/utf8.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

using Type = Node::Type;

/// Cuts JSON text into values by their brackets and quotes alone.
class Splitter {
public:
    Splitter(std::string_view file, std::string_view text, int line) : file_(file), rest_(text), line_(line) {}

    bool at_end() {
        advance(rest_.find_first_not_of(" \t\n"));
        return rest_.empty();
    }

    bool take(char symbol) { return !at_end() && rest_.front() == symbol && !advance(1).empty(); }

    JsonField take_value() {
        if (at_end() || std::string_view(",:]}").find(rest_.front()) != std::string_view::npos) expected("a value");
        std::size_t length = 0;
        std::size_t depth = 0;
        do {
            if (length == rest_.size()) fail("the list or table that starts here never ends");
            const char c = rest_[length];
            if (c == '[' || c == '{') ++depth;
            if (c == ']' || c == '}') --depth;
            length += c == '"' || length == 0 ? first_json_token(rest_.substr(length)).size() : 1;
        } while (depth > 0);
        const int line = line_;
        return {file_, advance(length), line};
    }

    JsonField take_container() {
        if (Splitter start = *this; !start.take('{') && !start.take('[')) expected("{ or [");
        return take_value();
    }

    [[noreturn]] void expected(const std::string& wanted) const {
        fail("expected " + wanted + " at " + text_ahead(rest_));
    }

private:
    std::string_view advance(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw Failure(error_at(file_, line_, "not valid JSON: " + cause + ". " + decode_it_first));
    }

    std::string_view file_;
    std::string_view rest_;
    int line_;
};

std::string key_text(const JsonField& key) {
    if (!is_utf8(key.text)) key.fail(not_unicode);
    if (!key.is(Type::string)) return std::string(key.text);
    if (key.text.find('\\') == std::string_view::npos) return std::string(key.text.substr(1, key.text.size() - 2));
    const auto decoded = parse_json(key.text);
    return decoded ? decoded->text : std::string(key.text);
}

bool has_non_finite(std::string_view text) {
    for (std::string_view token; !text.empty(); text.remove_prefix(token.size())) {
        token = first_json_token(text);
        if (token.size() > 2 && is_godot_non_finite(token)) return true;
    }
    return false;
}

void refuse_non_finite(const JsonField& field, int depth) {
    if (depth > limits::nesting || !has_non_finite(field.text)) return;
    if (!field.is_container()) {
        field.fail(std::string(field.text) +
                   (is_non_finite_word(field.text) ? " is" : " is how Godot writes infinity, which is") +
                   " not a finite number");
    }
    field.for_each([&](const std::string&, const JsonField& child) { refuse_non_finite(child, depth + 1); });
}

std::string with_quoted_keys(std::string_view text) {
    std::string json;
    json.reserve(text.size());
    while (!text.empty()) {
        const std::string_view token = first_json_token(text);
        text.remove_prefix(token.size());
        const bool is_word = std::string_view("\" \t\n[]{},:").find(token.front()) == std::string_view::npos;
        const bool is_bare_key =
            is_word && text.substr(std::min(text.find_first_not_of(" \t\n"), text.size())).starts_with(':');
        if (is_bare_key) {
            json += in_quotes(token);
        } else {
            json += token;
        }
    }
    return json;
}

}  // namespace

bool starts_with_index(std::string_view pointer) {
    const std::string_view step = pointer.substr(0, pointer.find('/', 1));
    return step.size() > 1 && step.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

JsonField JsonField::root(std::string_view file, std::string& text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    Splitter in(file, text, 1);
    if (in.at_end()) throw Failure(error_at(file, 0, "it is empty"));
    JsonField first = in.take_container();
    if (in.at_end()) return first;

    std::string list = "[";
    std::size_t copied = 0;
    for (std::string_view last = first.text; !in.at_end(); last = in.take_container().text) {
        const auto end = static_cast<std::size_t>(last.data() - text.data()) + last.size();
        if (text[text.find_first_not_of(" \t", end)] != '\n') in.expected("the end");
        list.append(text, copied, end - copied) += ',';
        copied = end;
    }
    list.append(text, copied) += ']';
    text = std::move(list);
    return {.file = file, .text = text, .is_lines = true};
}

bool JsonField::is(Type type) const {
    if (text.starts_with('{')) return type == Type::object;
    if (text.starts_with('[')) return type == Type::array;
    if (text.starts_with('"')) return type == Type::string;
    return type == (text == "null" ? Type::null : text == "true" || text == "false" ? Type::boolean : Type::number);
}

bool JsonField::is_blank() const {
    if (is_container()) return text.find_first_not_of(" \t\n", 1) == text.size() - 1;
    return text == "null" || text == "false" || text.find_first_not_of("\"0.") == std::string_view::npos;
}

void JsonField::for_each(const std::function<void(const std::string&, const JsonField&)>& visit) const {
    if (!is_container()) return;
    const bool is_table = is(Type::object);
    const char closer = is_table ? '}' : ']';
    Splitter in(file, text.substr(1), line);
    for (std::size_t index = 0; !in.take(closer); ++index) {
        if (index > 0 && !in.take(',')) in.expected(std::string("a comma or ") + closer);
        const std::string key = is_table ? key_text(in.take_value()) : std::to_string(index);
        if (is_table && !in.take(':')) in.expected("a colon");
        JsonField child = in.take_value();
        child.pointer = pointer + pointer_step(key);
        visit(key, child);
    }
}

std::optional<JsonField> JsonField::at(std::string_view path) const {
    if (path.empty()) return *this;
    const std::string_view step = path.substr(0, path.find('/', 1));
    std::optional<JsonField> found;
    for_each([&](const std::string&, const JsonField& child) {
        if (std::string_view(child.pointer).substr(pointer.size()) != step) return;
        if (found) child.check_repeat_of(*found);
        found = child;
    });
    return found ? found->at(path.substr(step.size())) : std::nullopt;
}

void JsonField::check_repeat_of(const JsonField& earlier) const {
    if (text != earlier.text) fail("this appears twice, with different values");
}

Node JsonField::node() const {
    constexpr std::size_t largest_amount = 4096;
    if (is_container() && text.size() > largest_amount) return is(Type::array) ? Node::array() : Node::object();
    refuse_non_finite(*this, 0);
    return check(parse_json(with_quoted_keys(text)));
}

std::string JsonField::canonical() const {
    auto json = canonical_json(with_quoted_keys(text));
    if (json || json.error().code != ErrorCode::too_large) refuse_non_finite(*this, 0);
    return check(std::move(json));
}

std::string JsonField::as_written() const { return with_quoted_keys(text); }

Warning JsonField::warning(const std::string& message) const {
    return {(pointer.empty() ? "" : pointer + ": ") + message, std::string(file), line};
}

void JsonField::fail(const std::string& cause) const { throw Failure(invalid_input(warning(cause).to_string())); }

}  // namespace waymark::detail
