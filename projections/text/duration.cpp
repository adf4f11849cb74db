#include "projections/text/duration.hpp"

#include <algorithm>
#include <array>
#include <waymark/result.hpp>

namespace waymark::detail {

namespace {

constexpr std::string_view number_characters = "0123456789.";

std::string_view take_front(std::string_view& text, std::size_t count) {
    const std::string_view front = text.substr(0, count);
    text.remove_prefix(front.size());
    return front;
}

std::optional<Amount> take_number(std::string_view& text) {
    const auto number = Amount::parse(take_front(text, text.find_first_not_of(number_characters)));
    return number ? std::optional(*number) : std::nullopt;
}

}  // namespace

std::optional<Amount> read_clock(std::string_view text) {
    Amount seconds;
    for (int part = 0; part < 3; ++part) {
        const auto number = take_number(text);
        if (!number || (part > 0 && *number >= 60)) break;
        seconds = seconds * 60 + *number;
        if (text.empty()) return seconds * 1000;
        if (take_front(text, 1) != ":") break;
    }
    return std::nullopt;
}

std::optional<Amount> read_duration(std::string_view text) {
    using Unit = std::pair<std::string_view, int>;
    static constexpr std::array<Unit, 5> units{
        {{"ms", 1}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}, {"d", 86'400'000}}};
    Amount sum;
    do {
        const auto number = take_number(text);
        const auto unit =
            std::ranges::find(units, take_front(text, text.find_first_of(number_characters)), &Unit::first);
        if (!number || unit == units.end()) return std::nullopt;
        sum += *number * unit->second;
    } while (!text.empty());
    return sum;
}

}  // namespace waymark::detail
