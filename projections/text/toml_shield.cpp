#include "projections/text/toml_shield.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "events/limits.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/stray_text.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view hex_digits = "0123456789abcdefABCDEF";

/// Moves the digits that start `word` to `out`, without the underscores between them. Says if there were any.
bool take_digits(std::string_view& word, std::string_view digits, std::string& out) {
    const auto digit_at = [&](std::size_t i) { return i < word.size() && digits.find(word[i]) != npos; };
    if (!digit_at(0)) return false;
    while (digit_at(0)) {
        out += word.front();
        word.remove_prefix(word.substr(1).starts_with('_') && digit_at(2) ? 2 : 1);
    }
    return true;
}

std::optional<std::string> radix_as_decimal(std::string_view word, std::size_t radix) {
    constexpr std::size_t most_digits = 1024;
    std::string digits;
    if (!take_digits(word, radix == 16 ? hex_digits : hex_digits.substr(0, radix), digits)) return std::nullopt;
    if (!word.empty() || digits.size() > most_digits) return std::nullopt;
    std::string decimal = "0";  // Lowest digit first.
    for (const char digit : digits) {
        std::size_t carry = hex_digits.find(static_cast<char>(digit | 0x20));
        for (std::size_t i = 0; i < decimal.size() || carry > 0; ++i, carry /= 10) {
            if (i == decimal.size()) decimal += '0';
            carry += static_cast<std::size_t>(decimal[i] - '0') * radix;
            decimal[i] = decimal_digits[carry % 10];
        }
    }
    return std::string(decimal.rbegin(), decimal.rend());
}

/// The JSON spelling of a TOML number.
std::optional<std::string> respell_number(std::string_view word) {
    if (is_non_finite_word(word)) return std::string(word);
    if (word.starts_with("0x")) return radix_as_decimal(word.substr(2), 16);
    if (word.starts_with("0o")) return radix_as_decimal(word.substr(2), 8);
    if (word.starts_with("0b")) return radix_as_decimal(word.substr(2), 2);

    std::string out;
    const auto take = [&](std::string_view any_of) {
        if (word.empty() || any_of.find(word.front()) == npos) return false;
        if (word.front() != '+') out += word.front();
        word.remove_prefix(1);
        return true;
    };
    take("+-");
    if (!take("0") && !take_digits(word, decimal_digits, out)) return std::nullopt;
    if (take(".") && !take_digits(word, decimal_digits, out)) return std::nullopt;
    if (take("eE")) {
        take("+-");
        if (!take_digits(word, decimal_digits, out)) return std::nullopt;
    }
    return word.empty() ? std::optional(out) : std::nullopt;
}

/// Whether `text` starts with `shape`, in which 0 stands for any digit.
bool starts_like(std::string_view text, std::string_view shape) {
    return std::ranges::equal(text.substr(0, shape.size()), shape, [](char c, char wanted) {
        return wanted == '0' ? decimal_digits.find(c) != npos : c == wanted;
    });
}

/// Follows just enough of the grammar to tell keys from values.
class Scanner {
public:
    Scanner(std::string_view text, std::string_view file) : rest_(text), file_(file) {}

    Result<ShieldedToml> run() {
        while (!rest_.empty()) {
            if (Status status = step(); !status) return status.error();
            if (depth_ > limits::nesting)
                return fail("values are nested more than " + std::to_string(limits::nesting) + " deep");
        }
        return std::move(out_);
    }

private:
    struct Bracket {
        bool is_array;
        int depth;
    };

    Status step() {
        const char c = rest_.front();
        if (c == '#') return copy(rest_.find('\n'));
        if (c == ' ' || c == '\t' || c == '\r') return copy(1);
        if (c == '\n') return end_line();
        if (c == '"' || c == '\'') return expects_value_ = false, copy(string_length());
        if (c == '[' && !expects_value_ && open_.empty()) return start_header();
        if (c == '[' || c == '{' || c == ',') return start_element(c);
        if (c == ']' || c == '}') return close();
        if (const std::string stray = name_stray_text(rest_); !stray.empty()) return fail(stray);
        if (expects_value_) return bare_value();
        if (c == '=') expects_value_ = true;
        if (c == '.') ++depth_;
        if ((c & 0x80) != 0) return fail("a key with letters outside ASCII must be in quotes");
        return copy(1);
    }

    Status end_line() {
        if (open_.empty()) {
            if (std::exchange(in_header_, false)) header_depth_ = depth_;
            depth_ = header_depth_;
            expects_value_ = false;
        }
        return copy(1);
    }

    /// toml++ 3.3 assumes, unchecked, that a key follows the brackets.
    Status start_header() {
        const std::size_t brackets = rest_.starts_with("[[") ? 2 : 1;
        const std::size_t key = rest_.find_first_not_of(" \t", brackets);
        const char first = key == npos ? '\n' : rest_[key];
        const bool is_letter = (first | 0x20) >= 'a' && (first | 0x20) <= 'z';
        if (!is_letter && std::string_view("0123456789_-\"'").find(first) == npos)
            return fail("expected a table's name after [");
        in_header_ = true;
        depth_ = 1;
        return copy(brackets);
    }

    Status start_element(char c) {
        if (c != ',') open_.push_back({c == '[', depth_ + 1});
        if (!open_.empty()) depth_ = open_.back().depth;
        expects_value_ = in_array();
        return copy(1);
    }

    Status close() {
        if (expects_value_ && !(in_array() && rest_.front() == ']'))
            return fail("expected a value before " + excerpt(rest_.substr(0, 1)));
        if (!open_.empty()) open_.pop_back();
        expects_value_ = false;
        return copy(1);
    }

    Status bare_value() {
        expects_value_ = false;
        const std::size_t date_and_space = starts_like(rest_, "0000-00-00 00:") ? 11 : 0;
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\r\n,]}#", date_and_space));
        if (word == "true" || word == "false") return copy(word.size());
        if (!in_array() && has_comma_inside()) return fail(comma_in_number(rest_));

        Node literal(word);
        if (auto number = respell_number(word)) {
            literal.text = std::move(*number);
            literal.type = Node::Type::number;
        } else if (!starts_like(word, "0000-00-00") && !starts_like(word, "00:00")) {
            return fail(excerpt(word) +
                        " is not a value; write numbers like 1500, 0.25 or 1.5e400, and put text in quotes");
        }
        out_.text += std::to_string(out_.literals.size());
        out_.literals.push_back(std::move(literal));
        rest_.remove_prefix(word.size());
        return {};
    }

    /// As in `amount = 1,500`, but not `{ a = 1,500 = 2 }`.
    [[nodiscard]] bool has_comma_inside() const {
        const std::string_view run = rest_.substr(0, rest_.find_first_not_of("-.,0123456789"));
        const std::size_t after = rest_.find_first_not_of(" \t", run.size());
        const bool ends_value =
            run.ends_with(',') || after == npos || std::string_view("}\n#").find(rest_[after]) != npos;
        return ends_value && !comma_in_number(run).empty();
    }

    [[nodiscard]] std::size_t string_length() const {
        const char quote = rest_.front();
        const std::string triple(3, quote);
        const bool multiline = rest_.starts_with(triple);
        for (std::size_t at = multiline ? 3 : 1; at < rest_.size(); ++at) {
            if (rest_[at] == '\\' && quote == '"') {
                ++at;
            } else if (multiline && rest_.substr(at).starts_with(triple)) {
                return std::min(rest_.find_first_not_of(quote, at), at + 5);
            } else if (!multiline && (rest_[at] == quote || rest_[at] == '\n')) {
                return at + 1;
            }
        }
        return npos;
    }

    [[nodiscard]] bool in_array() const { return !open_.empty() && open_.back().is_array; }

    Status copy(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        out_.text += taken;
        rest_.remove_prefix(taken.size());
        return {};
    }

    [[nodiscard]] Error fail(const std::string& cause) const {
        return error_at(file_, 1 + static_cast<int>(std::ranges::count(out_.text, '\n')), "not valid TOML: " + cause);
    }

    std::string_view rest_;
    std::string_view file_;
    ShieldedToml out_;
    std::vector<Bracket> open_;
    int header_depth_ = 0;
    int depth_ = 0;
    bool in_header_ = false;
    bool expects_value_ = false;
};

}  // namespace

Result<ShieldedToml> shield_toml(std::string_view text, std::string_view file) { return Scanner(text, file).run(); }

}  // namespace waymark::detail
