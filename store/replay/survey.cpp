#include "store/replay/survey.hpp"

#include <algorithm>

#include "migrate/narrate.hpp"

namespace waymark::replay {

using namespace detail;

Status read_history(const EventSource& history, const State& end, const std::function<void(const DecodedEvent&)>& visit,
                    const std::function<void(const Skipped&, const State&)>& resume) {
    State state;
    const auto listen = [&](const PastEvent& past, const Event& event) {
        visit({past, event, state});
        return true;
    };
    return narrate(state, history, listen,
                   {.after_gap = [&](const Skipped& skipped) { resume(skipped, state); }, .until = end.seq});
}

Survey::Survey(const State& last, Seq first_seq, const Timeline& whole)
    : end(last), first{first_seq}, timeline(whole), flows(whole, no_ordinal, first_seq) {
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
    for (const Version& version : versions) {
        for (const Thing& thing : things) {
            if (thing.ordinal >= version.names[thing.kind].size()) continue;
            const std::string& id = version.names[thing.kind][thing.ordinal];
            std::vector<std::string>& known = ids[number(thing.kind, thing.ordinal)];
            if (std::ranges::count(known, id) == 0) known.insert(known.begin() + 1, id);
        }
    }
}

void Survey::follow(const State& state) {
    if (versions.empty() || versions.back().adopted_at != state.adopted_at) versions.push_back({state, state.seq});
    versions.back().until = state.seq;
    time_ = state.time;
}

void Survey::notice(const DecodedEvent& decoded) {
    const Event& event = decoded.event;
    const Instant now{decoded.past.seq, decoded.past.time};
    if (now.seq == first.seq) first = now;
    if (now.seq >= first.seq) ++events_;
    follow(decoded.state);
    flows.notice(decoded);
    const auto kind = subject_kind(event.type);
    Names& names = versions.back().names;
    if (kind && event.subject == names[*kind].size()) names[*kind].assign(event.subject, decoded.past.id);
    if ((event.type == EventType::value_set || event.type == EventType::value_packed) && now.seq >= first.seq)
        ++values_set;
    if (kind == Kind::value && now.seq < first.seq) opening_values[event.subject] = now.seq;
    if (const auto completion = Completion::by(event, now.seq)) completions.push_back(*completion);

    const bool continues = !abandoned.empty() && abandoned.back().second.seq + 1 == now.seq;
    if (event.type == EventType::rewound && continues) abandoned.back().second.time = now.time;
    if (!is_abandoned(timeline, now.seq)) return;
    if (!continues) abandoned.emplace_back(now, now);
    abandoned.back().second = now;
}

void Survey::resume(const Skipped& skipped, const State& state) {
    gaps.push_back({{skipped.first, time_}, {state.seq, state.time}});
    follow(state);
    versions.back().names = state.names;
    flows.resume(state);
}

Result<Survey> Survey::make(const Archive& archive, Seq first_seq, const State& end) {
    const auto timeline = whole_timeline(archive, end);
    if (!timeline) return timeline.error();
    Survey survey(end, first_seq, *timeline);
    const Status read = read_history(
        archive, end, [&](const DecodedEvent& decoded) { survey.notice(decoded); },
        [&](const Skipped& skipped, const State& state) { survey.resume(skipped, state); });
    if (!read) return read.error();
    survey.note_earlier_ids();
    survey.flows.finish(end);
    return survey;
}

}  // namespace waymark::replay
