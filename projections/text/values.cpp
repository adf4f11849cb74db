#include "projections/text/values.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "events/limits.hpp"
#include "events/utf8.hpp"

namespace waymark::detail {
namespace {

using Type = Node::Type;

constexpr std::size_t excerpt_bytes = 80;

Result<Amount> read_scalar(const Node& node, std::string_view wanted) {
    if (!node.is(Type::number) && !node.is(Type::string)) return wrong_type(wanted, node);
    return Amount::parse(node.text);
}

Result<Amount> read_scientific(const Node& node) {
    const bool is_short = node.find("m") != nullptr;
    const bool is_csharp = node.find("Mantissa") != nullptr;
    const Node* mantissa = node.find(is_short ? "m" : is_csharp ? "Mantissa" : "mantissa");
    const Node* exponent = node.find(is_short ? "e" : is_csharp ? "Exponent" : "exponent");
    if (mantissa == nullptr || exponent == nullptr || node.children.size() != 2) {
        return invalid_input(R"(an amount in parts has exactly the keys "mantissa" and "exponent", or "m" and "e")");
    }
    auto digits = read_scalar(*mantissa, "a number as the mantissa");
    if (!digits) return digits;
    auto power = read_scalar(*exponent, "a whole number as the exponent");
    if (!power) return power;
    if (power->floor() != *power) return invalid_input("the exponent " + power->to_string() + " is not a whole number");
    const auto whole = power->to_integer();
    const Amount amount = whole ? digits->scaled(*whole) : Amount();
    if (!amount.valid() || amount.is_zero() != digits->is_zero()) return invalid_input("the exponent is beyond 9e15");
    return amount;
}

}  // namespace

bool has_mantissa(const Node& node) {
    return node.find("m") != nullptr || node.find("mantissa") != nullptr || node.find("Mantissa") != nullptr;
}

Result<Amount> read_signed_amount(const Node& node) {
    return node.is(Type::object) ? read_scientific(node) : read_scalar(node, "an amount");
}

Result<Amount> read_amount(const Node& node) {
    auto amount = read_signed_amount(node);
    if (amount && amount->is_negative()) return invalid_input(amount->to_string() + " is negative");
    return amount;
}

Result<std::int64_t> read_integer(const Node& node) {
    const auto amount = node.is(Type::object) ? read_scientific(node) : read_scalar(node, "a whole number");
    if (!amount) return amount.error();
    if (amount->floor() != *amount) return invalid_input(amount->to_string() + " is not a whole number");
    const auto whole = amount->to_integer();
    if (!whole || *whole > limits::count || *whole < -limits::count) {
        return invalid_input(amount->to_string() + " is too large; a count has at most 18 digits");
    }
    return *whole;
}

Result<std::int64_t> read_count(const Node& node) {
    auto count = read_integer(node);
    if (count && *count < 0) return invalid_input(std::to_string(*count) + " is negative");
    return count;
}

Result<bool> read_boolean(const Node& node) {
    if (!node.is(Type::boolean)) return wrong_type("true or false", node);
    return node.is_true();
}

Result<std::string> read_string(const Node& node) {
    if (!node.is(Type::string)) return wrong_type("text in quotes", node);
    return node.text;
}

Result<std::string> read_id(const Node& node) {
    if (!node.is(Type::string)) return wrong_type("an id in quotes", node);
    if (node.text.empty()) return invalid_input("an id cannot be empty");
    if (node.text.size() > limits::id_bytes)
        return invalid_input("an id has at most " + std::to_string(limits::id_bytes) + " bytes");
    return node.text;
}

Error invalid_input(std::string cause) { return {ErrorCode::invalid_input, std::move(cause)}; }

Error wrong_type(std::string_view wanted, const Node& found) {
    std::string shown = found.text.substr(0, excerpt_bytes);
    if (found.is(Type::null)) shown = "null";
    if (found.is(Type::string)) shown = "the text " + excerpt(found.text);
    if (found.is(Type::array)) shown = "a list";
    if (found.is(Type::object)) shown = "a table";
    return invalid_input("expected " + std::string(wanted) + ", not " + shown);
}

std::string excerpt(std::string_view text) { return in_quotes(shortened(text, excerpt_bytes)); }

std::string text_ahead(std::string_view rest) {
    if (rest.empty()) return "the end";
    const std::string shown = in_quotes(shortened(rest.substr(0, rest.find('\n', 1)), 30));
    // A curly quote or a non-breaking space looks like what was meant.
    const auto first = static_cast<unsigned>(take_character(rest).value_or(0));
    std::array<char, 16> code{};
    if (first > 0x7F) std::snprintf(code.data(), code.size(), " (U+%04X)", first);
    return shown + code.data();
}

bool is_non_finite_word(std::string_view word) {
    static constexpr std::array<std::string_view, 8> words{"nan", "NaN", "NAN",      "inf",
                                                           "Inf", "INF", "Infinity", "infinity"};
    if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
    return word == "inf_neg" || std::ranges::find(words, word) != words.end();
}

bool is_godot_non_finite(std::string_view word) {
    return is_non_finite_word(word) || word == "1e99999" || word == "-1e99999";
}

bool is_json_number(std::string_view word) {
    const auto take = [&](std::string_view any_of) {
        const bool is_there = !word.empty() && std::ranges::count(any_of, word.front()) > 0;
        word.remove_prefix(is_there ? 1 : 0);
        return is_there;
    };
    const auto take_digits = [&] {
        const auto count = std::ranges::find_if(word, [](char c) { return c < '0' || c > '9'; }) - word.begin();
        word.remove_prefix(count);
        return count > 0;
    };
    take("-");
    if (!take("0") && !take_digits()) return false;
    if (take(".") && !take_digits()) return false;
    if (!take("eE")) return word.empty();
    take("+-");
    return take_digits() && word.empty();
}

std::string pointer_step(std::string_view key) {
    std::string step = "/";
    for (const char c : key) {
        if (c == '~' || c == '/') step += '~';
        step += c == '~' ? '0' : c == '/' ? '1' : c;
    }
    return step;
}

Node amount_node(Amount amount) {
    constexpr std::size_t digits_a_double_keeps = 15;
    Node node(amount);
    if (amount.valid() && node.text.size() <= digits_a_double_keeps && node.text.find('e') == std::string::npos)
        node.type = Type::number;
    return node;
}

}  // namespace waymark::detail
