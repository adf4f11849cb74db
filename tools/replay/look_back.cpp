#include "tools/replay/look_back.hpp"

#include "tools/replay/survey.hpp"

namespace waymark::replay {

using namespace detail;

Status look_back(const EventSource& history, const State& version, const Timeline& timeline, PastObserver& observer) {
    Hindsight past(version, timeline);
    bool sensible = true;
    const auto visit = [&](std::span<const Event> events, const TextTable& texts, Seq) {
        observer.between_actions(past.state, events);
        for (std::size_t index = 0; index < events.size() && sensible && past.state.seq < version.seq; ++index) {
            const bool starts = index == 0 || events[index - 1].ends != Boundary::none;
            if (const auto action = starts ? recorded_action(events.subspan(index), texts) : std::nullopt) {
                past.state.time = events[index].time;
                observer.before(past.state, *action);
            }
            sensible = past.fold(events[index], texts);
            if (sensible) observer.after(past.state, events[index]);
        }
        return sensible && past.state.seq < version.seq;
    };
    if (Status read = scan_actions(history, 0, visit); !read) return read;
    if (!sensible) return senseless_event(past.state);
    observer.between_actions(past.state, {});
    return {};
}

}  // namespace waymark::replay
