#include "tools/replay/survey.hpp"

#include <algorithm>

#include "migrate/narrate.hpp"

namespace waymark::replay {

using namespace detail;

Status read_history(const EventSource& history, const State& end,
                    const std::function<void(const DecodedEvent&)>& visit) {
    State state;
    state.make_room(end.names);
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
    for (const Catalog& version : versions) {
        for (const Thing& thing : things) {
            if (thing.ordinal >= version.names[thing.kind].size()) continue;
            const std::string& id = version.names[thing.kind][thing.ordinal];
            std::vector<std::string>& known = ids[number(thing.kind, thing.ordinal)];
            if (std::ranges::count(known, id) == 0) known.insert(known.begin() + 1, id);
        }
    }
}

Result<Survey> Survey::make(const EventSource& history, Seq first_seq, const State& end) {
    Survey survey(end);
    const Status read = read_history(history, end, [&](const DecodedEvent& decoded) {
        const EventType type = decoded.event.type;
        if (decoded.past.seq == first_seq) survey.first = {first_seq, decoded.past.time};
        if (type == EventType::rules_adopted) survey.versions.push_back(static_cast<const Catalog&>(decoded.state));
        if (type == EventType::goal_granted) survey.granting.push_back(decoded.event.amount.to_integer().value_or(0));
        if (subject_kind(type) == Kind::value && decoded.past.seq >= first_seq) ++survey.value_events;
    });
    if (!read) return read.error();
    survey.note_earlier_ids();
    return survey;
}

}  // namespace waymark::replay
