#include "store/debugger/gaps.hpp"

#include <algorithm>

namespace waymark::detail {

std::string lost_text(const Gap& lost, bool is_trimmed) {
    const std::string cause = is_trimmed ? ": the history was trimmed." : ".";
    if (lost.first == lost.last) return "Event " + std::to_string(lost.first) + " is missing" + cause;
    return "Events " + std::to_string(lost.first) + " to " + std::to_string(lost.last) + " are missing" + cause;
}

std::string gap_text(const Skipped& skipped) {
    std::string text;
    for (const Gap& lost : skipped.lost) text += lost_text(lost, skipped.note != nullptr) + " ";
    return text + "Nothing is known of the state from event " + std::to_string(skipped.first) + " until event " +
           std::to_string(skipped.last) + ".";
}

const Skipped* gap_at(const Timeline& timeline, Seq seq) {
    const auto gap = std::ranges::lower_bound(timeline.gaps(), seq, {}, &Skipped::last);
    return gap != timeline.gaps().end() && gap->first <= seq ? &*gap : nullptr;
}

const TrimNote* trim_note_until(const Timeline& timeline, Seq until) {
    const TrimNote* note = nullptr;
    for (const Skipped& gap : timeline.gaps()) note = gap.note && gap.last <= until ? gap.note.get() : note;
    return note;
}

const TrimNote::Completion* trimmed_completion(const Timeline& timeline, Seq until, Ordinal goal) {
    const TrimNote* note = trim_note_until(timeline, until);
    if (note == nullptr) return nullptr;
    const auto done = std::ranges::find(note->completions, goal, &TrimNote::Completion::goal);
    return done != note->completions.end() ? &*done : nullptr;
}

void add_gaps(const Timeline& timeline, Seq until, Report& report) {
    Node gaps = Node::array();
    for (const Skipped& skipped : timeline.gaps()) {
        if (skipped.first > until) break;
        if (gaps.children.empty()) report.say();
        report.say(gap_text(skipped));
        for (const Gap& lost : skipped.lost) {
            Node gap = Node::object({{"first", lost.first}, {"last", lost.last}, {"resumes", skipped.last}});
            if (skipped.note) gap.add("trimmed", true);
            gaps.push(std::move(gap));
        }
    }
    if (!gaps.children.empty())
        report.say("This answer leaves that stretch out. Importing an older export that has those events mends it.");
    report.json.add("gaps", std::move(gaps));
}

}  // namespace waymark::detail
