#include "projections/play/action_lines.hpp"

#include "events/limits.hpp"

namespace waymark::detail {

void read_action_lines(const ByteSource& source, const std::function<bool(const ActionLine&)>& visit) {
    // Room for the largest value with every character escaped.
    constexpr std::size_t longest_line = limits::text_file_bytes;
    std::int64_t number = 0;
    const Status status = read_lines(source, [&](std::string_view text) {
        ++number;
        if (text.size() > longest_line) {
            return visit({number, Error{ErrorCode::too_large,
                                        "the line is longer than " + std::to_string(longest_line >> 20U) + " MiB"}});
        }
        if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);  // Files joined with cat.
        if (text.find_first_not_of(" \t") == std::string_view::npos) return true;
        std::vector<Warning> warnings;
        auto action = Action::parse(text, &warnings);
        return visit({number, std::move(action), std::move(warnings)});
    });
    if (!status) visit({number + 1, status.error()});
}

}  // namespace waymark::detail
