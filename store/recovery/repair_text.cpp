#include "events/paths.hpp"
#include "projections/text/node.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark {
namespace {

std::string seconds_text(GameTime time) {
    return std::to_string(time / 1000) + "." + std::to_string(1000 + time % 1000).substr(1) + " s";
}

}  // namespace

std::string RepairReport::to_string() const {
    const std::string kept = std::to_string(summary.seq);
    if (complete)
        return repaired() ? "The save was repaired. All " + kept + " events are back."
                          : "The save is sound, and was left as it is.";
    std::string text = repaired() ? "The save was repaired up to event " + kept + "." : "The save was left as it is.";
    const std::string time = " (the last " + seconds_text(lost_time) + " of play).";
    if (lost_events > 0) {
        text += " Events " + std::to_string(summary.seq + 1) + " to " + std::to_string(summary.seq + lost_events) +
                " are gone" + time;
    } else if (lost_time > 0) {
        text += " The last of its income is gone" + time;
    } else if (gaps.empty() && forks.empty()) {
        text += " Whatever came after that is gone, and nothing is left to say how much it was.";
    }
    if (!gaps.empty()) {
        text += " Of its past, " + detail::gaps_text(gaps) +
                " are gone; importing an older export that has them mends that.";
    }
    for (const Fork& fork : forks) {
        text += " Its files also held a fork: another history, up to event " + std::to_string(fork.seq) + ". ";
        text += fork.file.empty()
                    ? "Too little of that is left to open."
                    : "That is kept as " + detail::in_quotes(detail::utf8_of(fork.file)) + ", which can be imported.";
    }
    return text;
}

}  // namespace waymark
