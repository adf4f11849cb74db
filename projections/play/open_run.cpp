#include "projections/play/open_run.hpp"

#include <algorithm>

#include "events/run_note.hpp"
#include "projections/state/apply.hpp"

namespace waymark::detail {

namespace {

/// The reason of a merged event whose calls gave different ones.
constexpr std::string_view mixed_reasons = "(several)";

EventType merged_type(EventType call) {
    using enum EventType;
    if (call == earned || call == earned_steadily) return accrued;
    if (call == spent || call == spent_steadily) return drained;
    return call == noted || call == noted_steadily ? tracked : call;
}

std::size_t list_for(EventType merged) {
    using enum EventType;
    return merged == accrued ? 0 : merged == drained ? 1 : merged == tracked ? 2 : 3;
}

Measure measure_raised_by(EventType merged) {
    return merged == EventType::accrued   ? Measure::earned
           : merged == EventType::drained ? Measure::spent
                                          : Measure::stat;
}

/// The number that a merged event raises, without what a rate has brought since. Nothing for any other event.
std::optional<Amount> recorded_level(const State& state, EventType merged, Ordinal subject) {
    if (merged == EventType::accrued && subject < state.currencies.size()) return state.currencies[subject].balance;
    return merged == EventType::tracked && subject < state.stats.size() ? state.stats[subject] : std::nullopt;
}

}  // namespace

OpenRun::OpenRun(const EventBatch& events, const State* before) {
    batch_.append(events);
    for (Event& event : batch_.events) {
        note_place(event);
        ranges_.push_back(before != nullptr ? Range::from(recorded_level(*before, event.type, event.subject))
                                            : Range{});
        for (TextRef* ref : {&event.name, &event.data}) {
            if (*ref == 0) continue;
            const std::string text(batch_.texts[*ref]);
            *ref = batch_.texts.add_blank(text.size());
            text.copy(batch_.texts.edit(*ref), text.size());
        }
    }
}

OpenRun::Range OpenRun::Range::from(const std::optional<Amount>& level) {
    return level ? Range{*level, *level + std::max(*level, -*level).scaled(-2)} : Range{};
}

[[gnu::always_inline]] inline Event* OpenRun::find(EventType type, Ordinal subject) {
    const std::vector<std::uint32_t>& places = places_[list_for(type)];
    if (subject >= places.size() || places[subject] >= batch_.size()) return nullptr;
    Event& event = batch_.events[places[subject]];
    return event.subject == subject && event.type == type ? &event : nullptr;
}

bool OpenRun::may_go_on(const State& state) const {
    if (batch_.events.front().time / long_run_length != state.time / long_run_length) return false;
    return std::ranges::all_of(batch_.events, [&](const Event& event) {
        const auto level = recorded_level(state, event.type, event.subject);
        return event.type == EventType::ticked || (level && ranges_[place_of(event)].has(*level));
    });
}

bool OpenRun::has_room(const State& state, Verb verb, Ordinal subject, const Amount& number) const {
    if (verb == Verb::tick) return true;
    const EventType type = verb == Verb::track ? EventType::tracked : EventType::accrued;
    const auto recorded = recorded_level(state, type, subject);
    if (verb == Verb::drain || !recorded) return false;
    const Amount now = verb == Verb::track ? *state.stat(subject) : state.currency(subject).balance;
    Amount next = verb == Verb::balance ? number
                  : verb == Verb::track ? combined(state.stat_infos[subject].combine, now, number)
                                        : now;
    if (verb == Verb::accrue) add_to(next, number);
    const Event* event = const_cast<OpenRun&>(*this).find(type, subject);
    if (now < *recorded || next < now) return false;
    return event != nullptr ? ranges_[place_of(*event)].has(next) : Range::from(recorded).has(next);
}

/// Call before the call at that time joins it.
void OpenRun::move_to(GameTime time) {
    Event& first = batch_.events.front();
    if (const GameTime passed = time / run_length - first.time / run_length; passed > 0 && !is_only_ticks()) {
        const GameTime seconds = seconds_passed_by(first, batch_.texts) + passed;
        if (first.name == 0) first.name = batch_.texts.add_blank(2);
        char* name = batch_.texts.edit(first.name);
        name[0] = long_run_sign;
        name[1] = static_cast<char>(seconds);
        changes_.push_back(0);
    }
    for (Event& event : batch_.events) event.time = time;
}

std::uint32_t OpenRun::place_of(const Event& event) const {
    return static_cast<std::uint32_t>(&event - batch_.events.data());
}

void OpenRun::note_place(const Event& event) {
    if (event.type == EventType::ticked) return;
    std::vector<std::uint32_t>& places = places_[list_for(event.type)];
    if (event.subject >= places.size()) places.resize(std::size_t{event.subject} + 1);
    places[event.subject] = place_of(event);
}

// A currency's income comes before its drain, so that a reader never sees a balance below the true one.
Event& OpenRun::start(EventType type, const Event& call, std::string_view name, std::string_view why) {
    std::vector<Event>& events = batch_.events;
    if (!events.empty()) leave_open();
    events.push_back({.type = type,
                      .subject = call.subject,
                      .why = batch_.texts.add(why),
                      .name = batch_.texts.add(name),
                      .time = call.time});
    Event* event = &events.back();
    if (Event* drain = type == EventType::accrued ? find(EventType::drained, call.subject) : nullptr) {
        std::swap(*drain, *event);
        note_place(*std::exchange(event, drain));
    }
    note_place(*event);
    events.back().ends = Boundary::action;
    return *event;
}

bool OpenRun::merge(State& state, const Event& call, const TextTable& texts, std::string_view why) {
    const EventType type = merged_type(call.type);
    if (!empty() && batch_.events.front().time != call.time) move_to(call.time);
    Event* event = type == EventType::ticked && !empty() ? batch_.events.data() : find(type, call.subject);
    const bool is_first = event == nullptr;
    if (is_first) {
        ranges_.push_back(Range::from(recorded_level(state, type, call.subject)));
        event = &start(type, call, texts[call.name], why);
    } else if (event->type == type && (event->why != 0 || !why.empty())) {
        const std::string_view so_far = batch_.texts[event->why];
        if (so_far != why && so_far != mixed_reasons) event->why = batch_.texts.add(mixed_reasons);
    }
    changes_.push_back(place_of(*event));
    // A tick that other calls carry leaves no trace of its own.
    if (type == EventType::ticked) return !is_first || apply(state, call, texts);
    if (!is_first) --state.seq;  // The event is replaced, not added.
    if (type == EventType::rate_limited) {
        event->amount = call.amount;
        event->total = call.total;
        return apply(state, call, texts);
    }

    if (!fold_with_note(state, *event, call, texts)) return false;
    if (type == EventType::tracked) {
        event->amount = RunNote(batch_.texts[event->data]).own();
        event->total = call.total;
        return true;
    }
    const Currency& now = state.currencies[call.subject];
    event->amount = now.balance;
    event->total = type == EventType::accrued ? now.earned : now.spent;
    Event* drain = find(EventType::drained, call.subject);
    if (Event* income = drain != nullptr ? find(EventType::accrued, call.subject) : nullptr) {
        changes_.push_back(place_of(event == income ? *drain : *income));
        drain->amount = now.balance;
        const RunNote note(batch_.texts[drain->data]);
        income->amount = now.balance + (note.is_whole() ? note.own() : Amount());
    }
    return true;
}

bool OpenRun::fold_with_note(State& state, Event& event, const Event& call, const TextTable& texts) {
    const EventType type = event.type;
    if (call.name != 0) state.add_name(Kind::stat, texts[call.name]);
    const std::span<const Count> counts = state.counts.of(measure_raised_by(type), call.subject);
    const Rate* rate = state.rates.find(*subject_kind(type), call.subject);
    const bool has_note = type != EventType::accrued || !counts.empty() || rate != nullptr;
    if (has_note && batch_.texts[event.data].size() != RunNote::size_for(counts.size(), rate != nullptr))
        start_note(event, counts, rate != nullptr);
    if (!apply(state, call, texts)) return false;
    const Combine combine = type == EventType::tracked ? state.stat_infos[call.subject].combine : Combine::sum;
    if (has_note) extend_note(event, counts, combine, call.amount);
    if (rate != nullptr) RunNote::write_rate_time(batch_.texts.edit(event.data), counts.size(), rate->since);
    state.format = std::max(state.format, format_of(type));
    return true;
}

void OpenRun::start_note(Event& event, std::span<const Count> counts, bool has_rate) {
    event.data = batch_.texts.add_blank(RunNote::size_for(counts.size(), has_rate));
    for (std::size_t index = 0; index < counts.size(); ++index)
        RunNote::write(batch_.texts.edit(event.data), index, {counts[index].since, counts[index].value});
}

void OpenRun::extend_note(const Event& event, std::span<const Count> counts, Combine combine, const Amount& amount) {
    const RunNote note(batch_.texts[event.data]);
    char* bytes = batch_.texts.edit(event.data);
    RunNote::write(bytes, note.calls() + 1, note.calls() == 0 ? amount : combined(combine, note.own(), amount));
    for (std::size_t index = 0; index < counts.size(); ++index)
        RunNote::write(bytes, index, {counts[index].since, note.change(index).before, counts[index].value});
}

}  // namespace waymark::detail
