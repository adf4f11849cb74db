#include "projections/text/toml_shield.hpp"

#include <algorithm>
#include <optional>

#include "events/limits.hpp"
#include "projections/text/canonical.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view hex_digits = "0123456789abcdef";

/// `npos` if `c` is no digit.
std::size_t digit_value(char c) { return hex_digits.find(c >= 'A' ? static_cast<char>(c | 0x20) : c); }

std::optional<std::string> as_decimal(std::string_view digits, std::size_t radix) {
    constexpr std::size_t most_digits = 1024;
    if (digits.empty() || digits.size() > most_digits) return std::nullopt;
    std::string decimal = "0";  // Lowest digit first.
    for (const char digit : digits) {
        std::size_t carry = digit_value(digit);
        if (carry >= radix) return std::nullopt;
        for (std::size_t i = 0; i < decimal.size() || carry > 0; ++i, carry /= 10) {
            if (i == decimal.size()) decimal += '0';
            carry += digit_value(decimal[i]) * radix;
            decimal[i] = hex_digits[carry % 10];
        }
    }
    return std::string(decimal.rbegin(), decimal.rend());
}

/// The JSON spelling of a TOML number.
std::optional<std::string> respell_number(std::string_view word) {
    if (is_non_finite_word(word)) return std::string(word);
    const std::size_t radix = word.starts_with("0x")   ? 16
                              : word.starts_with("0o") ? 8
                              : word.starts_with("0b") ? 2
                                                       : 10;
    const auto digit_at = [&](std::size_t i) { return i < word.size() && digit_value(word[i]) < radix; };
    std::string plain;
    for (std::size_t i = word.starts_with('+') && digit_at(1) ? 1 : 0; i < word.size(); ++i) {
        if (word[i] != '_' || !digit_at(i - 1) || !digit_at(i + 1)) plain += word[i];
    }
    if (radix != 10) return as_decimal(plain.substr(2), radix);
    if (!is_json_number(plain)) return std::nullopt;
    std::erase(plain, '+');
    return plain;
}

/// Whether `text` starts with `shape`, in which 0 stands for any digit.
bool starts_like(std::string_view text, std::string_view shape) {
    return std::ranges::equal(text.substr(0, shape.size()), shape,
                              [](char c, char wanted) { return wanted == '0' ? digit_value(c) < 10 : c == wanted; });
}

std::size_t string_length(std::string_view text) {
    const char quote = text.front();
    const std::string triple(3, quote);
    const bool multiline = text.starts_with(triple);
    for (std::size_t at = multiline ? 3 : 1; at < text.size(); ++at) {
        if (text[at] == '\\' && quote == '"') {
            ++at;
        } else if (multiline && text.substr(at).starts_with(triple)) {
            return std::min(text.find_first_not_of(quote, at), at + 5);
        } else if (!multiline && (text[at] == quote || text[at] == '\n')) {
            return at + 1;
        }
    }
    return npos;
}

/// Whether a string has \e or \x, which TOML 1.1 added.
bool has_newer_escape(std::string_view text) {
    for (std::size_t at = text.find('\\'); text.front() == '"' && at != npos; at = text.find('\\', at + 2)) {
        if (text.substr(at, 2) == "\\e" || text.substr(at, 2) == "\\x") return true;
    }
    return false;
}

bool is_key_character(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
}

/// toml++ 3.3 assumes, unchecked, that a key follows a header's brackets.
bool names_a_table(std::string_view header) {
    const std::size_t key = header.find_first_not_of(" \t", header.starts_with("[[") ? 2 : 1);
    const char first = key == npos ? '\n' : header[key];
    return is_key_character(first) || first == '"' || first == '\'';
}

}  // namespace

// Follows just enough of the grammar to tell keys from values.
Result<ShieldedToml> shield_toml(std::string_view text, std::string_view file) {
    struct Bracket {
        bool is_array;
        int depth;
    };
    ShieldedToml out;
    std::vector<Bracket> open;
    int depth = 0;
    bool expects_value = false;
    const auto fail = [&](const std::string& cause) {
        return error_at(file, 1 + static_cast<int>(std::ranges::count(out.text, '\n')), "not valid TOML: " + cause);
    };
    const auto fail_as_newer = [&](const std::string& what, const char* remedy) {
        return fail(what + " is TOML 1.1, and Waymark reads TOML 1.0; " + remedy);
    };
    while (!text.empty()) {
        const bool in_table = !open.empty() && !open.back().is_array;
        const char c = text.front();
        std::string_view token = text.substr(0, 1);
        std::string replacement;
        if (c == '#') {
            token = text.substr(0, text.find('\n'));
        } else if (c == ' ' || c == '\t' || c == '\r' || c == '\n') {
            if (c == '\n' && in_table) return fail_as_newer("a line break inside { }", "close the table on one line");
            if (c == '\n' && open.empty()) {
                depth = 0;
                expects_value = false;
            }
        } else if (c == '"' || c == '\'') {
            token = text.substr(0, string_length(text));
            if (has_newer_escape(token)) return fail_as_newer("the escape \\e or \\x", "write \\u001B and the like");
            expects_value = false;
        } else if (c == '[' && !expects_value && open.empty()) {
            if (!names_a_table(text)) return fail("expected a table's name after [");
        } else if (c == '[' || c == '{' || c == ',') {
            if (c != ',') open.push_back({c == '[', depth + 1});
            if (!open.empty()) depth = open.back().depth;
            expects_value = !open.empty() && open.back().is_array;
        } else if (!open.empty() && (in_table ? c == '}' && !expects_value : c == ']')) {
            if (in_table && out.text[out.text.find_last_not_of(" \t")] == ',')
                return fail_as_newer("a comma before }", "remove it");
            open.pop_back();
            expects_value = false;
        } else if (expects_value) {
            expects_value = false;
            token = text.substr(0, text.find_first_of(" \t\r\n,]}#", starts_like(text, "0000-00-00 00:") ? 11 : 1));
            const auto number = respell_number(token);
            if (number || starts_like(token, "0000-00-00") || starts_like(token, "00:00")) {
                replacement = std::to_string(out.literals.size());
                out.literals.push_back(number ? verbatim_json(*number) : Node(token));
            } else if (token != "true" && token != "false") {
                return fail(
                    text_ahead(token) +
                    " is not a value; write numbers like 1500, 0.25 or 1.5e400, and put text in straight quotes");
            }
        } else {
            // toml++ 3.3 has undefined behaviour on some characters outside ASCII.
            if (!is_key_character(c) && c != '.' && c != '=' && c != ']')
                return fail("unexpected " + text_ahead(text) + "; a key with such characters goes in straight quotes");
            expects_value = c == '=';
            if (c == '.') ++depth;
        }
        if (depth > limits::nesting)
            return fail("values are nested more than " + std::to_string(limits::nesting) + " deep");
        out.text += replacement.empty() ? token : replacement;
        text.remove_prefix(token.size());
    }
    return out;
}

}  // namespace waymark::detail
