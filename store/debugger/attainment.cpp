#include "store/debugger/attainment.hpp"

#include "store/debugger/status_text.hpp"

namespace waymark::detail {

std::optional<Completion> Completion::by(const Event& event, Seq seq) {
    switch (event.type) {
        case EventType::goal_completed: return Completion{event.subject, seq, seq};
        case EventType::goal_granted:
            return Completion{event.subject, seq, static_cast<Seq>(event.amount.to_integer().value_or(0)), false,
                              event.total.is_zero() ? std::nullopt : event.total.to_integer()};
        case EventType::goal_taken:
        case EventType::goal_imported: return Completion{event.subject, seq, seq, true};
        default: return std::nullopt;
    }
}

std::vector<Attainments::Key> Attainments::notice(const Event& event, Seq seq) {
    if (const auto completion = Completion::by(event, seq)) completions_[event.subject] = *completion;
    if (event.type != EventType::rewound) return {};
    rewound_to_ = Timeline::rewind_at(event, seq).target;
    std::vector<Key> changed;
    for (auto held = held_.rbegin(); held != held_.rend() && held->first > rewound_to_; ++held) {
        const Key& thing = held->second;
        const Attainment then = of(thing, rewound_to_);
        if (then.has && then.gained != of(thing).gained && !timeline_.outlasts(seq, thing.first, thing.second))
            changed.push_back(thing);
    }
    for (const Key& thing : changed) set(thing, seq, of(thing, rewound_to_));
    return changed;
}

bool Attainments::update(const State& state, const Thing& thing, const Event* event) {
    const Key key{thing.kind, thing.ordinal};
    Attainment now = of(key);
    if (is_attained(state, thing.kind, thing.ordinal) == now.has) return false;
    now.has = !now.has;
    (now.has ? now.gained : now.lost) = state.seq;
    if (now.has) now.completion.reset();
    if (now.has && event != nullptr) {
        const Ordinal unlocker = object_kind(event->type) == Kind::goal ? event->object : no_ordinal;
        const auto last = completions_.find(thing.kind == Kind::goal ? thing.ordinal : unlocker);
        if (last != completions_.end()) now.completion = last->second;
        if (event->type == EventType::goal_restored) now.completion = of(key, rewound_to_).completion;
    }
    set(key, state.seq, now);
    return true;
}

Attainment Attainments::of(const Key& thing, Seq at) const {
    const auto found = history_.find(thing);
    if (found == history_.end()) return {};
    const auto later = found->second.upper_bound(at);
    return later == found->second.begin() ? Attainment{} : std::prev(later)->second;
}

void Attainments::set(const Key& thing, Seq seq, const Attainment& attainment) {
    std::map<Seq, Attainment>& history = history_[thing];
    if (!history.empty()) held_.erase({history.rbegin()->first, thing});
    if (timeline_.rewinds().empty()) history.clear();
    history[seq] = attainment;
    if (attainment.has) held_.emplace(seq, thing);
}

}  // namespace waymark::detail
