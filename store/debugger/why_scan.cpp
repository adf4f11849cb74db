#include "store/debugger/why_scan.hpp"

#include <algorithm>
#include <map>

#include "migrate/hindsight.hpp"
#include "migrate/narrate.hpp"
#include "projections/goals/requirements.hpp"
#include "store/debugger/status_text.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t most_ways = 10;
constexpr std::size_t most_latest = 5;

void choose_ways(WhyScan& scan, const State& now) {
    const Thing& thing = scan.thing;
    std::vector<UnlockPath> paths = unlock_paths(now, thing);
    // An item in hand may still need installing.
    if (is_attained(now, thing.kind, thing.ordinal)) {
        const bool to_install = thing.kind == Kind::item && now.installed[thing.ordinal] == 0;
        std::erase_if(paths, [&](const UnlockPath& path) { return !to_install || path.section != "item"; });
    }
    std::multimap<double, const UnlockPath*, std::greater<>> nearest_first;
    for (const UnlockPath& path : paths)
        nearest_first.emplace(progress(now, Condition{.parts = path.conditions}).fraction, &path);
    for (const auto& [fraction, path] : nearest_first) {
        if (scan.ways.size() < most_ways) scan.ways.push_back({*path, ClosestMoment(path->conditions, path->trigger)});
    }
    scan.ways_left_out = paths.size() - scan.ways.size();
}

class Scanner {
public:
    Scanner(WhyScan& scan, const State& now) : scan_(scan), completions_(now.goals.size()) {}

    void notice(const DecodedEvent& decoded) {
        const Event& event = decoded.event;
        const bool completes = event.type >= EventType::goal_completed && event.type <= EventType::goal_imported;
        // A completion that a rewind has undone is not the one behind a goal that another restores.
        if (completes &&
            (scan_.timeline.survives(decoded.past.seq) || decoded.state.survives_rewind(Kind::goal, event.subject)))
            completions_[event.subject] = decoded.past.seq;
        if (event.type == EventType::rules_adopted || event.name != 0) notice_id(decoded.state);
        if (scan_.thing.is_subject_of(event)) notice_own(decoded);
        if (scan_.flows) scan_.flows->notice(decoded);
    }

private:
    void notice_id(const State& state) {
        const Thing& thing = scan_.thing;
        if (thing.ordinal >= state.names[thing.kind].size()) return;
        const std::string& id = state.names[thing.kind][thing.ordinal];
        if (id != thing.id && std::ranges::count(scan_.earlier_ids, id) == 0) scan_.earlier_ids.push_back(id);
    }

    void notice_own(const DecodedEvent& decoded) {
        const Thing& thing = scan_.thing;
        ++scan_.events;
        if (scan_.latest.size() == most_latest) scan_.latest.erase(scan_.latest.begin());
        scan_.latest.push_back(decoded.past.seq);

        if (is_attained(decoded.state, thing.kind, thing.ordinal) == attained_) return;
        attained_ = !attained_;
        (attained_ ? scan_.gained : scan_.lost) = decoded.past.seq;
        if (!attained_) return;
        const Ordinal behind = object_kind(decoded.event.type) == Kind::goal ? decoded.event.object : no_ordinal;
        const Ordinal goal = thing.kind == Kind::goal ? thing.ordinal : behind;
        scan_.completion = goal == no_ordinal ? 0 : completions_[goal];
    }

    WhyScan& scan_;
    /// By goal, its last completion so far.
    std::vector<Seq> completions_;
    bool attained_ = false;
};

/// Tries today's conditions on the past.
Status find_closest_moments(WhyScan& scan, const EventSource& history, const State& now) {
    Hindsight past(now, scan.timeline);
    const bool has_triggers = std::ranges::any_of(scan.ways, [](auto& way) { return way.path.trigger != nullptr; });
    bool sensible = true;
    const Status read = history.scan(0, [&](std::span<const Event> events, const TextTable& texts, Seq) {
        for (std::size_t index = 0; index < events.size() && past.state.seq < now.seq; ++index) {
            const Event& event = events[index];
            const bool starts_action = has_triggers && (index == 0 || events[index - 1].ends != Boundary::none);
            if (const auto action = starts_action ? recorded_action(events.subspan(index), texts) : std::nullopt) {
                past.state.time = event.time;
                for (WhyScan::Way& way : scan.ways) way.closest.notice(past.state, *action);
            }
            sensible = past.fold(event, texts);
            if (!sensible) return false;
            for (WhyScan::Way& way : scan.ways) {
                if (event.type == EventType::goal_reopened && event.subject == way.path.goal) {
                    way.closest.restart();
                    way.since = past.state.seq;
                }
                way.closest.notice(past.state, event);
            }
        }
        return past.state.seq < now.seq;
    });
    return read && !sensible ? senseless_event(past.state) : read;
}

}  // namespace

Result<WhyScan> WhyScan::make(const EventSource& history, const State& now, Thing thing) {
    WhyScan scan{std::move(thing)};
    if (scan.thing.kind == Kind::currency) scan.flows.emplace(scan.thing.ordinal);
    choose_ways(scan, now);

    auto timeline = Hindsight::timeline_for(now, history);
    if (!timeline) return timeline.error();
    scan.timeline = std::move(*timeline);
    if (const Status read = scan.ways.empty() ? Status() : find_closest_moments(scan, history, now); !read)
        return read.error();
    State state;
    state.make_room(now.names);
    Scanner scanner(scan, now);
    const Status read = narrate(state, history, [&](const PastEvent& past, const Event& event) {
        scanner.notice({past, event, state});
        return past.seq < now.seq;
    });
    if (!read) return read.error();
    return scan;
}

}  // namespace waymark::detail
