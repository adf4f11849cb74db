#include "tools/cli/sizes.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "projections/text/node.hpp"

namespace waymark::cli {

Result<std::optional<std::uint64_t>> size_in(const Arguments& arguments, std::string_view option) {
    if (!arguments.has(option)) return std::optional<std::uint64_t>();
    static constexpr auto units = std::to_array<std::pair<std::string_view, std::int64_t>>({{"", 1},
                                                                                            {"b", 1},
                                                                                            {"k", 1000},
                                                                                            {"kb", 1000},
                                                                                            {"m", 1'000'000},
                                                                                            {"mb", 1'000'000},
                                                                                            {"g", 1'000'000'000},
                                                                                            {"gb", 1'000'000'000},
                                                                                            {"kib", 1 << 10},
                                                                                            {"mib", 1 << 20},
                                                                                            {"gib", 1 << 30}});
    const std::string text = arguments.text(option);
    const std::size_t digits = std::min(text.size(), text.find_first_not_of("0123456789."));
    std::string unit = text.substr(std::min(text.size(), text.find_first_not_of(' ', digits)));
    std::ranges::transform(unit, unit.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    const auto number = Amount::parse(text.substr(0, digits));
    const auto scale = std::ranges::find(units, unit, [](const auto& one) { return one.first; });
    const auto bytes = number && scale != units.end() ? (*number * scale->second).ceil().to_integer() : std::nullopt;
    if (bytes) return std::optional(static_cast<std::uint64_t>(*bytes));
    return Error{ErrorCode::invalid_input,
                 std::string(option) + " takes a size such as 500KB, 1MB or 3MiB, not " + detail::in_quotes(text)};
}

}  // namespace waymark::cli
