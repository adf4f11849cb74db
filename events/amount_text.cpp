#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <ostream>
#include <waymark/result.hpp>

#include "events/amount_parts.hpp"
#include "events/utf8.hpp"

namespace waymark {
namespace {

using Parts = detail::AmountParts;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Consumes a sign, and says whether it was a minus.
bool take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

std::optional<std::int64_t> read_exponent(std::string_view text) {
    const bool negative = take_sign(text);
    if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
    std::int64_t value = 0;
    for (const char c : text) value = std::min(value * 10 + (c - '0'), 4 * Parts::max_magnitude);
    return negative ? -value : value;
}

/// Nothing if `text` is no number; an invalid amount if it is out of range.
std::optional<Amount> read_number(std::string_view text) {
    const bool negative = take_sign(text);
    const std::size_t mark = std::min({text.find('e'), text.find('E'), text.size()});
    auto exponent = mark < text.size() ? read_exponent(text.substr(mark + 1)) : 0;
    if (!exponent) return std::nullopt;

    std::uint64_t magnitude = 0;
    bool inexact = false;
    bool any_digit = false;
    bool after_point = false;
    for (const char c : text.substr(0, mark)) {
        if (c == '.' && !after_point) {
            after_point = true;
            continue;
        }
        if (!is_digit(c)) return std::nullopt;
        any_digit = true;
        if (after_point) --*exponent;
        if (magnitude < Parts::ceiling) {
            magnitude = magnitude * 10 + static_cast<std::uint64_t>(c - '0');
        } else {
            ++*exponent;
            inexact = inexact || c != '0';
        }
    }
    if (!any_digit) return std::nullopt;
    const Amount amount = Parts::round(negative, magnitude, *exponent, inexact);
    return magnitude != 0 && amount.is_zero() ? Parts::invalid() : amount;
}

std::string diagnose(std::string_view text) {
    take_sign(text);
    if (text.empty()) return "it is empty";
    std::string lower(text.substr(0, 8));
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    if (lower == "nan" || lower == "inf" || lower == "infinity") return "it is not a finite number";
    if (is_digit(text.front()) && text.find(',') != std::string_view::npos) {
        return "a comma is ambiguous, as it may group thousands or mark decimals; write 1500 or 1.5";
    }
    return "write a number such as 1500, 0.25 or 1.5e400, with no separators or suffix";
}

template <class Float>
Amount from_shortest_spelling(Float value) {
    const Float size = std::abs(value);
    if (!std::isfinite(size)) return Parts::invalid();
    // While every whole number is a `Float`, each is its own shortest spelling.
    constexpr auto exact = static_cast<Float>(std::uint64_t{1} << unsigned{std::numeric_limits<Float>::digits});
    if (size < exact && static_cast<Float>(static_cast<std::int64_t>(size)) == size)
        return static_cast<std::int64_t>(value);

    // The standard library has these digits only as text, which takes five times as long to write and read back.
    const auto [digits, exponent] = fmt::detail::dragonbox::to_decimal(size);
    return Parts::round(value < 0, digits, exponent);
}

/// The digits without trailing zeros, and the power of ten of the first.
struct Digits {
    std::string text;
    std::int64_t leading;

    explicit Digits(Amount amount) : leading(Parts::exponent(amount) + Parts::digits - 1) {
        std::array<char, Parts::digits> all{};
        std::to_chars(all.data(), all.data() + all.size(), std::abs(Parts::coefficient(amount)));
        text.assign(all.data(), std::string_view(all.data(), all.size()).find_last_not_of('0') + 1);
    }

    /// With the first digit worth ten to the `power`.
    [[nodiscard]] std::string plain(std::int64_t power) const {
        if (power < 0) return "0." + std::string(-power - 1, '0') + text;
        const auto whole = static_cast<std::size_t>(power) + 1;
        if (text.size() <= whole) return text + std::string(whole - text.size(), '0');
        return text.substr(0, whole) + "." + text.substr(whole);
    }
    [[nodiscard]] std::string scientific() const { return plain(0) + "e" + std::to_string(leading); }
};

/// For a thousand to the power of `thousands`, which is at least 1.
std::optional<std::string> suffix_of(std::int64_t thousands, Notation notation) {
    if (notation == Notation::scientific) return std::nullopt;
    if (notation == Notation::engineering) return "e" + std::to_string(3 * thousands);
    if (thousands <= 4) return std::string(1, "KMBT"[thousands - 1]);
    if (const std::int64_t pair = thousands - 5; notation == Notation::letters && pair < std::int64_t{26} * 26)
        return std::string{static_cast<char>('a' + pair / 26), static_cast<char>('a' + pair % 26)};
    // The short scale counts from the million, in Latin.
    const std::int64_t illion = thousands - 1;
    if (notation != Notation::suffixes || illion > 100) return std::nullopt;
    static constexpr std::array units{"", "U", "D", "T", "Qa", "Qi", "Sx", "Sp", "Oc", "No"};
    static constexpr std::array tens{"", "Dc", "Vg", "Tg", "Qag", "Qig", "Sxg", "Spg", "Ocg", "Nog", "Ce"};
    return std::string(units[illion % 10]) + tens[illion / 10];
}

}  // namespace

Amount::Amount(double value) : Amount(from_shortest_spelling(value)) {}
Amount::Amount(float value) : Amount(from_shortest_spelling(value)) {}

Result<Amount> Amount::parse(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    const auto amount = read_number(text);
    if (amount && amount->valid()) return *amount;

    return Error{ErrorCode::invalid_input, "\"" + detail::shortened(text, 60) + "\" is not an amount: " +
                                               (amount ? "its exponent is beyond 9e15" : diagnose(text))};
}

std::string Amount::to_string() const {
    if (coefficient_ == 0) return valid() ? "0" : "invalid";
    const Digits digits(*this);
    const bool short_enough = digits.leading >= -6 && digits.leading < 21;
    return (is_negative() ? "-" : "") + (short_enough ? digits.plain(digits.leading) : digits.scientific());
}

std::string Amount::display(Round direction, Notation notation) const {
    if (coefficient_ == 0) return to_string();
    const std::int64_t third_digit = exponent_ + Parts::digits - 3;
    const Amount three_digits = scaled(-third_digit);
    Digits digits(direction == Round::down ? three_digits.floor() : three_digits.ceil());
    digits.leading += third_digit;

    const std::string sign = is_negative() ? "-" : "";
    if (digits.leading >= -4 && digits.leading < 3) return sign + digits.plain(digits.leading);
    const auto suffix = digits.leading < 0 ? std::nullopt : suffix_of(digits.leading / 3, notation);
    return sign + (suffix ? digits.plain(digits.leading % 3) + *suffix : digits.scientific());
}

double Amount::to_double() const {
    if (!valid()) return std::numeric_limits<double>::quiet_NaN();
    if (is_zero()) return 0;
    constexpr std::ptrdiff_t integer_bytes = 20;
    std::array<char, 2 * integer_bytes + 1> text{};
    char* end = std::to_chars(text.data(), text.data() + integer_bytes, coefficient_).ptr;
    *end++ = 'e';
    end = std::to_chars(end, end + integer_bytes, exponent_).ptr;
    double value = 0;
    fast_float::from_chars(text.data(), end, value);
    return value;
}

std::ostream& operator<<(std::ostream& out, const Amount& amount) { return out << amount.to_string(); }

}  // namespace waymark
