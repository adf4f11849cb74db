#include "tools/cli/summaries.hpp"

#include <array>
#include <ctime>

#include "store/debugger/event_text.hpp"
#include "store/debugger/moment.hpp"
#include "tools/cli/console.hpp"

namespace waymark::cli {
namespace {

std::string local_time_text(std::int64_t milliseconds) {
    const std::time_t seconds = milliseconds / 1000;
    std::array<char, 32> text{};
    const std::tm* parts = std::localtime(&seconds);
    if (parts == nullptr) return "";
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", parts)};
}

void blanks_to_null(detail::Node& node) {
    if (node.key == "summary" || node.key == "digest") return;
    if (node.is(detail::Node::Type::string) && node.text.empty()) node.type = detail::Node::Type::null;
    for (detail::Node& part : node.children) blanks_to_null(part);
}

}  // namespace

detail::Node repair_node(const RepairReport& report) {
    detail::Node node = report_of(report);
    blanks_to_null(node);
    return node;
}

std::vector<std::string> summary_heading(std::string label) {
    return {std::move(label), "game", "events", "play time", "chapters", "now in", "last played"};
}

std::vector<std::string> summary_row(std::string label, const SaveSummary& summary) {
    return {std::move(label),
            detail::game_text(summary.game_id, summary.game_version),
            std::to_string(summary.seq),
            detail::clock_text(summary.play_time),
            std::to_string(summary.chapters_completed) + " of " + std::to_string(summary.chapters_total),
            summary.chapter_name,
            local_time_text(summary.last_played)};
}

std::string summary_line(const SaveSummary& summary) {
    return detail::game_text(summary.game_id, summary.game_version) + ", " + counted(summary.seq, "event") + ", " +
           detail::clock_text(summary.play_time) + " played" +
           (summary.trimmed > 0 ? ", trimmed up to event " + std::to_string(summary.trimmed) : "");
}

}  // namespace waymark::cli
