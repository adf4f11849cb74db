#include "projections/rules/steps.hpp"

#include <algorithm>

namespace waymark::detail {

std::string fill_placeholders(std::string_view text, const std::array<std::string, 5>& values) {
    std::string filled;
    while (!text.empty()) {
        const auto is_next = [&](std::string_view name) {
            return text.front() == '{' && text.substr(1).starts_with(name) &&
                   text.substr(1 + name.size()).starts_with('}');
        };
        const auto index = static_cast<std::size_t>(std::ranges::find_if(placeholders, is_next) - placeholders.begin());
        const bool is_known = index < placeholders.size();
        filled += is_known ? std::string_view(values[index]) : text.substr(0, 1);
        text.remove_prefix(is_known ? placeholders[index].size() + 2 : 1);
    }
    return filled;
}

}  // namespace waymark::detail
