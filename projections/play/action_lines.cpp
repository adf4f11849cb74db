#include "projections/play/action_lines.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "events/limits.hpp"
#include "events/utf8.hpp"

namespace waymark::detail {
namespace {

constexpr auto npos = std::string::npos;
/// Room for the largest value with every character escaped.
constexpr std::size_t longest_line = limits::text_file_bytes;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

}  // namespace

std::optional<ActionLine> ActionLines::next() {
    while (true) {
        if (const std::size_t end = text_.find('\n', searched_); end != npos) {
            if (auto line = take_line(end)) return line;
        } else if (ended_) {
            return std::nullopt;
        } else if (const Status status = fill(); !status) {
            return ActionLine{lines_read_ + 1, status.error()};
        }
    }
}

bool ActionLines::has_line_ready() const { return text_.find('\n', text_.find_first_not_of(" \t\n", start_)) != npos; }

Status ActionLines::fill() {
    text_.erase(0, std::exchange(start_, 0));
    if (text_.size() > longest_line) {
        overlong_ = true;
        text_.clear();
    }
    searched_ = text_.size();

    const auto count = source_(block_);
    ended_ = !count || *count == 0;
    if (!count) return count.error();
    decoder_.feed({block_.data(), *count}, text_);
    if (ended_) {
        decoder_.finish(text_);
        text_ += '\n';
    }
    return {};
}

std::optional<ActionLine> ActionLines::take_line(std::size_t end) {
    std::string_view text = std::string_view(text_).substr(start_, end - start_);
    start_ = searched_ = end + 1;
    const std::int64_t number = ++lines_read_;
    if (std::exchange(overlong_, false) || text.size() > longest_line) {
        return ActionLine{number, Error{ErrorCode::too_large,
                                        "the line is longer than " + std::to_string(longest_line >> 20U) + " MiB"}};
    }
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());  // Files joined with cat.
    if (text.find_first_not_of(" \t") == npos) return std::nullopt;

    std::vector<Warning> warnings;
    auto action = Action::parse(text, &warnings);
    if (!action && !is_utf8(text))
        action = Error{ErrorCode::invalid_input, "this is not UTF-8 or UTF-16 text; save the file as UTF-8"};
    for (Warning& warning : warnings) warning.line = static_cast<int>(std::min<std::int64_t>(number, INT_MAX));
    return ActionLine{number, std::move(action), std::move(warnings)};
}

}  // namespace waymark::detail
