#include "migrate/importers/godot/scanner.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "events/utf8.hpp"

namespace waymark::detail::godot {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_quote(char c) { return c == '"' || c == '\''; }
bool is_word_character(char c) {
    return is_digit(c) || c == '_' || (c & 0x80) != 0 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

}  // namespace

std::string_view Scanner::advance(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    rest_.remove_prefix(taken.size());
    return taken;
}

char Scanner::peek() {
    while (true) {
        advance(rest_.find_first_not_of(" \t\n\\"));
        if (!rest_.starts_with(comment_)) return rest_.empty() ? '\0' : rest_.front();
        advance(rest_.find('\n'));
    }
}

bool Scanner::take(std::string_view symbol) {
    if (peek() == '\0' || !rest_.starts_with(symbol)) return false;
    advance(symbol.size());
    return true;
}

std::string_view Scanner::take_word() {
    if (is_digit(peek())) return {};
    return advance(std::ranges::find_if_not(rest_, is_word_character) - rest_.begin());
}

bool Scanner::at_number() { return is_digit(peek()) || (rest_.size() > 1 && rest_[0] == '.' && is_digit(rest_[1])); }

std::string_view Scanner::take_number() {
    if (!at_number()) return {};
    std::size_t length = 1;
    const auto is_exponent_sign = [&] {
        return (rest_[length] == '+' || rest_[length] == '-') && (rest_[length - 1] | 0x20) == 'e' &&
               !rest_.starts_with("0x");
    };
    while (length < rest_.size() && (is_word_character(rest_[length]) || rest_[length] == '.' || is_exponent_sign()))
        ++length;
    return advance(length);
}

bool Scanner::at_string() {
    const char first = peek();
    const bool has_prefix = first == '&' || first == '^' || first == '@' || first == 'r';
    return is_quote(first) || (has_prefix && rest_.size() > 1 && is_quote(rest_[1]));
}

std::optional<std::string> Scanner::take_string() {
    if (!at_string()) return std::nullopt;
    const bool is_raw = rest_.front() == 'r';
    if (!is_quote(rest_.front())) advance(1);
    const std::string_view quotes = advance(rest_.starts_with(std::string(3, rest_.front())) ? 3 : 1);
    std::string content;
    while (!rest_.starts_with(quotes)) {
        if (rest_.empty()) return std::nullopt;
        if (rest_.front() != '\\') {
            content += advance(1);
        } else if (is_raw) {
            content += advance(2);
        } else {
            take_escape(content);
        }
    }
    advance(quotes.size());
    return content;
}

void Scanner::take_escape(std::string& out) {
    static constexpr std::string_view letters = "abfnrtv";
    static constexpr std::string_view meanings = "\a\b\f\n\r\t\v";
    const char letter = advance(2).back();
    if (letter != 'u' && letter != 'U') {
        const std::size_t known = letters.find(letter);
        if (letter != '\n') out += known == std::string_view::npos ? letter : meanings[known];
        return;
    }
    char32_t character = take_hex(letter == 'u' ? 4 : 6);
    if (character >= 0xD800 && character <= 0xDBFF && rest_.starts_with("\\u")) {
        advance(2);
        character = 0x10000 + ((character & 0x3FFU) << 10U) + (take_hex(4) & 0x3FFU);
    }
    append_utf8(out, character > 0x10FFFF || (character >= 0xD800 && character <= 0xDFFF) ? U'\uFFFD' : character);
}

char32_t Scanner::take_hex(std::size_t digits) {
    std::uint32_t value = 0xFFFD;
    const std::string_view field = rest_.substr(0, digits);
    const char* end = std::from_chars(field.data(), field.data() + field.size(), value, 16).ptr;
    advance(end - rest_.data());
    return value;
}

}  // namespace waymark::detail::godot
