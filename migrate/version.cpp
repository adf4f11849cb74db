#include "migrate/version.hpp"

#include <algorithm>

namespace waymark::detail {
namespace {

constexpr std::string_view digits = "0123456789";

/// Removes the next run of digits from `text`, and returns it without leading zeros.
std::string_view take_number(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_of(digits), text.size()));
    std::string_view number = text.substr(0, text.find_first_not_of(digits));
    text.remove_prefix(number.size());
    number.remove_prefix(std::min(number.find_first_not_of('0'), number.size()));
    return number;
}

std::strong_ordering compare_numbers(std::string_view left, std::string_view right) {
    while (!left.empty() || !right.empty()) {
        const std::string_view ours = take_number(left);
        const std::string_view theirs = take_number(right);
        if (ours != theirs) return ours.size() != theirs.size() ? ours.size() <=> theirs.size() : ours <=> theirs;
    }
    return std::strong_ordering::equal;
}

struct Version {
    std::string_view release;
    std::string_view label;  ///< "beta" of "1.2-beta.3".
    std::string_view rest;

    explicit Version(std::string_view text) : release(text.substr(0, text.find('+'))) {
        // A dash before a digit separates numbers, as in a date.
        for (std::size_t i = release.find_first_of(digits); i < release.size() - 1; ++i) {
            if (release[i] != '-' || digits.find(release[i + 1]) != std::string_view::npos) continue;
            rest = release.substr(i + 1);
            label = rest.substr(0, rest.find_first_of(".0123456789"));
            release = release.substr(0, i);
        }
    }
};

}  // namespace

std::strong_ordering compare_versions(std::string_view left, std::string_view right) {
    const Version ours(left);
    const Version theirs(right);
    if (const auto order = compare_numbers(ours.release, theirs.release); order != 0) return order;
    if (ours.rest.empty() != theirs.rest.empty()) return ours.rest.empty() <=> theirs.rest.empty();
    if (ours.label != theirs.label) return ours.label <=> theirs.label;
    return compare_numbers(ours.rest, theirs.rest);
}

}  // namespace waymark::detail
