#include "store/session/changes.hpp"

#include "events/codec/failure.hpp"
#include "projections/goals/requirements.hpp"

namespace waymark::detail {

Changes::Changes(const State& state, SignalledState before_opening, std::vector<Warning> opening_warnings)
    : state_(state),
      before_opening_(std::move(before_opening)),
      after_opening_(state),
      told_(State{}),
      opening_warnings_(std::move(opening_warnings)),
      is_chapter_(state.goals.size()) {
    before_opening_.extend_to(state);
    for (const Ref& chapter : *state.rules->chapters) is_chapter_[chapter.ordinal] = 1;
}

template <class T>
std::vector<Change> Changes::backlog(Topic topic, Hear hear, std::vector<T> SignalledState::* list) const {
    std::vector<Change> changes;
    const std::vector<T>& before = before_opening_.*list;
    const std::vector<T>& after = after_opening_.*list;
    for (Ordinal ordinal = 0; ordinal < (told_.*list).size(); ++ordinal) {
        const T& now = (told_.*list)[ordinal];
        const bool by_opening = ordinal < after.size() && before[ordinal] != after[ordinal] && now == after[ordinal];
        const bool is_notable = hear == Hear::everything && (topic == Topic::currency || now != T{});
        if (!(by_opening || is_notable) || !state_.is_active(*info_of(topic).kind, ordinal)) continue;
        changes.push_back(Change::between(topic, ordinal, by_opening ? before[ordinal] : now, now));
        changes.back().origin = by_opening ? Origin::opening : Origin::earlier;
    }
    return changes;
}

std::vector<Change> Changes::listen(Topic topic, Hear hear) {
    told_ = SignalledState(state_);
    wanted_.set(static_cast<std::size_t>(topic));
    if (topic == Topic::progress) collect_progress(true);
    std::vector<Change> changes;
    if (hear == Hear::from_now) return changes;
    switch (topic) {
        case Topic::currency: return backlog(topic, hear, &SignalledState::currencies);
        case Topic::generator: return backlog(topic, hear, &SignalledState::generators);
        case Topic::stat: return backlog(topic, hear, &SignalledState::stats);
        case Topic::flag: return backlog(topic, hear, &SignalledState::flags);
        case Topic::knowledge: return backlog(topic, hear, &SignalledState::knowledge);
        case Topic::goal: return backlog(topic, hear, &SignalledState::goals);
        case Topic::chapter: return backlog(topic, hear, &SignalledState::chapters);
        case Topic::item: return backlog(topic, hear, &SignalledState::items);
        case Topic::place:
            changes = backlog(topic, hear, &SignalledState::places);
            std::erase_if(changes, [&](const Change& change) { return change.subject != state_.place; });
            break;
        case Topic::value:
            if (hear != Hear::everything) break;
            for (const Ordinal key : state_.values.ordinals())
                changes.push_back({topic, Origin::earlier, key, std::uint8_t{1}});
            break;
        case Topic::warning:
            for (const Warning& warning : opening_warnings_) changes.push_back({.topic = topic, .now = warning});
            break;
        case Topic::progress:
        case Topic::health:
        case Topic::overflow: break;
    }
    return changes;
}

template <class T>
void Changes::compare(Topic topic, Ordinal ordinal, std::vector<T>& told, const T& now) {
    if (!wants(topic)) return;
    if (ordinal >= told.size()) told.resize(std::size_t{ordinal} + 1);
    if (told[ordinal] == now) return;
    add(Change::between(topic, ordinal, told[ordinal], now));
    told[ordinal] = now;
}

void Changes::collect(Kind kind, Ordinal ordinal) {
    switch (kind) {
        case Kind::currency: return compare(Topic::currency, ordinal, told_.currencies, state_.currency(ordinal));
        case Kind::generator: return compare(Topic::generator, ordinal, told_.generators, state_.generators[ordinal]);
        case Kind::flag: return compare(Topic::flag, ordinal, told_.flags, state_.flags[ordinal]);
        case Kind::knowledge: return compare(Topic::knowledge, ordinal, told_.knowledge, state_.knowledge[ordinal]);
        case Kind::item: return compare(Topic::item, ordinal, told_.items, holding_of(state_, ordinal));
        case Kind::stat:
            if (!wants(Topic::stat)) return;
            told_.extend_stats_to(state_);
            return compare(Topic::stat, ordinal, told_.stats, level(state_, Measure::stat, ordinal));
        case Kind::goal:
            compare(Topic::goal, ordinal, told_.goals, state_.goals[ordinal]);
            if (is_chapter_[ordinal] != 0) compare(Topic::chapter, ordinal, told_.chapters, state_.goals[ordinal]);
            return;
        case Kind::value:
        case Kind::place:
        case Kind::reset:
        case Kind::recipe: return;
    }
}

void Changes::collect(std::span<const Event> open_run, const RunChanges& changes, std::span<const Event> recorded) {
    (void)guarded([&] {
        // Values may be large, so no copy is kept to compare with: one that an event is about has changed.
        std::vector<Ordinal> keys;
        const auto notice = [&](const Event& event) {
            const auto kind = subject_kind(event.type);
            if (kind) collect(*kind, event.subject);
            if (kind == Kind::value && wants(Topic::value)) keys.push_back(event.subject);
        };
        if (wants(Topic::place) && std::exchange(told_.place, state_.place) != state_.place)
            add({.topic = Topic::place, .subject = state_.place});
        if (std::exchange(told_time_, state_.time) != state_.time && (wants(Topic::currency) || wants(Topic::stat))) {
            for (const auto& [thing, rate] : state_.rates) collect(thing.first, thing.second);
        }
        for (const std::uint32_t place : changes) notice(open_run[place]);
        for (const Event& event : recorded) notice(event);
        std::ranges::sort(keys);
        keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
        for (const Ordinal key : keys)
            add({Topic::value, Origin::play, key, static_cast<std::uint8_t>(state_.values[key].json.empty() ? 0 : 1)});
        if (wants(Topic::progress)) collect_progress(false);
    });
}

void Changes::collect_progress(bool silently) {
    progress_stamps_.resize(state_.goals.size());
    for (const GoalRule& goal : state_.rules->goals) {
        const std::uint64_t stamp = progress_stamp(state_, goal);
        if (std::exchange(progress_stamps_[goal.self.ordinal], stamp) != stamp && !silently)
            add({Topic::progress, Origin::play, goal.self.ordinal, progress(state_, goal).fraction});
    }
}

void Changes::collect(Health health) {
    if (health.failure) collect(Warning{"the save cannot be written: " + health.failure->message});
    if (wants(Topic::health)) add({.topic = Topic::health, .now = std::move(health)});
}

void Changes::collect(Warning warning) {
    if (wants(Topic::warning)) add({.topic = Topic::warning, .now = std::move(warning)});
}

void Changes::add(Change change) {
    if (!capacity_ || !info_of(change.topic).merges || change.names) {
        if (others_.size() == capacity_) {
            (void)others_.pop();
            overflowed_ = true;
        }
        return others_.changes.push_back(std::move(change));
    }
    std::vector<std::uint64_t>& places = places_[static_cast<std::size_t>(change.topic)];
    places.resize(std::max(places.size(), std::size_t{change.subject} + 1));
    std::uint64_t& place = places[change.subject];
    if (place > merged_.erased + merged_.first) {
        Change& unread = merged_.changes[place - merged_.erased - 1];
        change.before = unread.before;
        unread = std::move(change);
        return;
    }
    merged_.changes.push_back(std::move(change));
    place = merged_.erased + merged_.changes.size();
}

void Changes::add_first(std::vector<Change> changes) {
    if (!capacity_) {
        const auto first = others_.changes.begin() + static_cast<std::ptrdiff_t>(others_.first);
        others_.changes.insert(first, changes.begin(), changes.end());
        return;
    }
    // Here they keep their turn, so that later changes can merge into them. However many they are, they all fit.
    for (Change& change : changes) {
        if (!info_of(change.topic).merges) ++*capacity_;
        add(std::move(change));
    }
}

Change Changes::Queue::pop() {
    Change change = std::move(changes[first++]);
    if (2 * first >= changes.size()) {
        changes.erase(changes.begin(), changes.begin() + static_cast<std::ptrdiff_t>(first));
        erased += std::exchange(first, 0);
    }
    return change;
}

Change Changes::take() {
    if (std::exchange(overflowed_, false)) return {.topic = Topic::overflow};
    return merged_.size() > 0 ? merged_.pop() : others_.pop();
}

const std::string& Changes::id_of(const Change& change) const {
    static const std::string none;
    if (const auto* warning = std::get_if<Warning>(&change.now)) return warning->id;
    const Names& names = change.names ? *change.names : state_.names;
    return change.subject != no_ordinal ? names[*info_of(change.topic).kind][change.subject] : none;
}

}  // namespace waymark::detail
