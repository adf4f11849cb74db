#include "tools/replay/survey.hpp"

#include <algorithm>

#include "migrate/hindsight.hpp"
#include "migrate/narrate.hpp"

namespace waymark::replay {

using namespace detail;

Status scan_actions(const EventSource& history, Seq after, const BatchVisitor& visit) {
    return history.scan(after, [&](std::span<const Event> events, const TextTable& texts, Seq first) {
        for (std::size_t start = 0, end = 1; end <= events.size(); ++end) {
            if (events[end - 1].ends != Boundary::action) continue;
            if (!visit(events.subspan(start, end - start), texts, first + start)) return false;
            start = end;
        }
        return true;
    });
}

Status read_history(const EventSource& history, const State& end,
                    const std::function<void(const DecodedEvent&)>& visit) {
    State state;
    return narrate(state, history, [&](const PastEvent& past, const Event& event) {
        visit({past, event, state});
        return past.seq < end.seq;
    });
}

Survey::Survey(const State& last) : end(last) {
    for (std::size_t index = 0; index < kind_count; ++index) {
        const auto kind = static_cast<Kind>(index);
        first_numbers_[index] = things.size();
        for (Ordinal ordinal = 0; ordinal < end.names[kind].size(); ++ordinal) {
            things.push_back({kind, ordinal, end.names[kind][ordinal]});
            ids.push_back({things.back().id});
        }
    }
}

void Survey::note_earlier_ids() {
    for (const State& version : versions) {
        for (const Thing& thing : things) {
            if (thing.ordinal >= version.names[thing.kind].size()) continue;
            const std::string& id = version.names[thing.kind][thing.ordinal];
            std::vector<std::string>& known = ids[number(thing.kind, thing.ordinal)];
            if (std::ranges::count(known, id) == 0) known.insert(known.begin() + 1, id);
        }
    }
}

void Survey::notice(const DecodedEvent& decoded) {
    using enum EventType;
    const Event& event = decoded.event;
    const Instant now{decoded.past.seq, decoded.past.time};
    if (now.seq == first.seq) first = now;
    if (event.type == rules_adopted) versions.push_back({static_cast<const Catalog&>(decoded.state)});
    const auto kind = subject_kind(event.type);
    State& version = versions.back();
    version.seq = now.seq;
    if (kind && event.subject == version.names[*kind].size())
        version.names[*kind].assign(event.subject, decoded.past.id);
    if (kind == Kind::value && now.seq >= first.seq) ++value_events;
    if (event.type == goal_completed || event.type == goal_granted) {
        const Seq met = event.type == goal_granted ? event.amount.to_integer().value_or(0) : now.seq;
        completions.push_back({event.subject, now.seq, met});
    }
    if (event.type == rewound) restored_at_ = Timeline::rewind_at(event, now.seq).last;
    if (event.type == rewound && !abandoned.empty() && abandoned.back().second.seq + 1 == now.seq) {
        abandoned.back().second.time = now.time;
    }
    if (now.seq <= restored_at_ || timeline.survives(now.seq)) return;
    if (abandoned.empty() || abandoned.back().second.seq + 1 != now.seq) abandoned.emplace_back(now, now);
    abandoned.back().second = now;
}

Result<Survey> Survey::make(const EventSource& history, Seq first_seq, const State& end) {
    Survey survey(end);
    survey.first.seq = first_seq;
    auto timeline = Hindsight::timeline_for(end, history);
    if (!timeline) return timeline.error();
    survey.timeline = std::move(*timeline);

    const Status read = read_history(history, end, [&](const DecodedEvent& decoded) { survey.notice(decoded); });
    if (!read) return read.error();
    survey.note_earlier_ids();
    return survey;
}

}  // namespace waymark::replay
