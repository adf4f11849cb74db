#include <array>
#include <waymark/result.hpp>

namespace waymark {

std::string_view name_of(ErrorCode code) {
    static constexpr std::array<std::string_view, 21> names{
        "invalid_input",   "unknown_id",     "insufficient", "locked",     "not_allowed",
        "not_found",       "already_exists", "in_use",       "damaged",    "io",
        "queue_full",      "newer_format",   "other_game",   "newer_game", "rename_conflict",
        "migrator_failed", "diverged",       "too_large",    "cancelled",  "closed",
        "displaced"};
    const auto index = static_cast<std::size_t>(code) - 1;
    return index < names.size() ? names[index] : "unknown";
}

std::string Warning::to_string() const {
    if (file.empty()) return message;
    return file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + message;
}

}  // namespace waymark
