#include "tools/cli/summaries.hpp"

#include <array>
#include <ctime>

#include "tools/cli/console.hpp"

namespace waymark::cli {
namespace {

std::string local_time_text(std::int64_t milliseconds) {
    const std::time_t seconds = milliseconds / 1000;
    std::tm parts{};
    std::array<char, 32> text{};
    if (localtime_r(&seconds, &parts) == nullptr) return "";
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &parts)};
}

std::string game_text(const SaveSummary& summary) {
    return summary.game_version.empty() ? summary.game_id : summary.game_id + " " + summary.game_version;
}

}  // namespace

std::vector<std::string> summary_heading(std::string label) {
    return {std::move(label), "game", "events", "play time", "chapters", "now in", "last played"};
}

std::vector<std::string> summary_row(std::string label, const SaveSummary& summary) {
    return {std::move(label),
            game_text(summary),
            std::to_string(summary.seq),
            clock_text(summary.play_time),
            std::to_string(summary.chapters_completed) + " of " + std::to_string(summary.chapters_total),
            summary.chapter_name,
            local_time_text(summary.last_played)};
}

std::string summary_line(const SaveSummary& summary) {
    return game_text(summary) + ", " + counted(summary.seq, "event") + ", " + clock_text(summary.play_time) + " played";
}

}  // namespace waymark::cli
