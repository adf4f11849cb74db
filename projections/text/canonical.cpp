#include "projections/text/canonical.hpp"

#include <algorithm>

#include "events/amount_parts.hpp"

namespace waymark::detail {
namespace {

bool fits_an_amount(std::string_view number) {
    number = number.substr(0, number.find_first_of("eE"));
    const std::size_t first = number.find_first_of("123456789");
    if (first == std::string_view::npos) return true;
    number = number.substr(first, number.find_last_of("123456789") - first + 1);
    return std::ssize(number) - std::ranges::count(number, '.') <= AmountParts::digits;
}

/// Such as 12 or 3.5, which an amount would spell the same. Most numbers are so, and need not be parsed.
bool is_plain_decimal(std::string_view number) {
    const auto points = std::ranges::count(number, '.');
    const auto digits = std::ranges::count_if(number, [](char c) { return c >= '0' && c <= '9'; });
    return digits > 0 && digits <= AmountParts::digits && digits + points == std::ssize(number) &&
           (points == 0 || (!number.ends_with('0') && !number.starts_with("0.0")));
}

}  // namespace

std::string canonical_number(std::string_view number) {
    if (!is_plain_decimal(number) && fits_an_amount(number)) {
        if (const auto amount = Amount::parse(number)) return amount->to_string();
    }
    return std::string(number);
}

Node verbatim_json(std::string json) {
    Node node(std::move(json));
    node.type = Node::Type::number;
    return node;
}

}  // namespace waymark::detail
