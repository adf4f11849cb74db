#pragma once

#include <algorithm>
#include <span>

#include "projections/play/open_run.hpp"
#include "projections/state/apply.hpp"

/// The one way through a history. A lens says what is folded, and a visitor sees it go by.
namespace waymark::detail {

/// The lens that shows a history as it was, under the ids and rules of each moment. `Hindsight` is the other.
struct AsRecorded {
    State& state;

    [[nodiscard]] bool fold(const Event& event, const TextTable& texts) { return apply(state, event, texts); }
    void skip_to(const State& moment) { state = moment; }
};

/// Derive from this and hide the functions that you need. They are not virtual, as some run for every event.
struct Visitor {
    /// Between atomic actions, a visitor in a hurry may fold some whole ones by itself. Returns how many events.
    std::size_t take_over(std::span<const Event> /*rest*/, const TextTable&) { return 0; }
    /// While a rate is set, before the action that starts with `next`: from the state's time up to `until`, only the
    /// rates changed anything. A visitor may move the state's time that far.
    void while_steady(GameTime /*until*/, const Event& /*next*/) {}
    /// Before each action and each member of a group, with the state at its time. `rest` starts with its events, and
    /// reaches at least to the end of the atomic action. `ended` is what ended just before.
    void before_action(std::span<const Event> /*rest*/, const TextTable&, Boundary /*ended*/) {}
    void before(const Event&, const TextTable&) {}
    /// Returns whether to go on.
    bool after(const Event&, const TextTable&) { return true; }
    /// Once the state has jumped to the end of `skipped`.
    void after_gap(const Skipped& /*skipped*/) {}
};

/// The start of `rest`, up to the end of an atomic action.
[[nodiscard]] inline std::span<const Event> to_end_of_action(std::span<const Event> rest) {
    const auto last = std::ranges::find(rest, Boundary::action, &Event::ends);
    return {rest.begin(), last == rest.end() ? last : last + 1};
}

/// The last moment before an action whose state the history tells.
[[nodiscard]] inline GameTime steady_until(std::span<const Event> rest, const TextTable& texts) {
    const GameTime time = rest.front().time;
    for (const Event& event : rest) {
        if (!is_merged(event.type)) break;
        // The calls of a run came at any time in its seconds.
        if (event.type != EventType::ticked) return start_of_run(rest.front(), texts);
        if (event.ends != Boundary::none) break;
    }
    // A tick is itself the moment at which goals are looked at, each in its turn.
    return rest.front().type == EventType::ticked ? time - 1 : time;
}

/// Folds `history` through `lens`, from where its state stands to the end of the action that holds event `until`. It
/// crosses gaps, and fails as `not_found` only if the state at `until` cannot be known.
template <class Lens, std::derived_from<Visitor> Seeing>
[[nodiscard]] Status walk(const EventSource& history, Lens& lens, Seeing& visitor, Seq until = ~Seq{0}) {
    State& state = lens.state;
    bool sensible = true;
    const auto fold = [&](std::span<const Event> events, const TextTable& texts, Seq) {
        Boundary ended = Boundary::action;
        for (; !events.empty(); events = events.subspan(1)) {
            if (ended == Boundary::action) events = events.subspan(visitor.take_over(events, texts));
            if (events.empty()) break;
            const Event& event = events.front();
            if (ended != Boundary::none) {
                if (!state.rates.empty() && steady_until(events, texts) > state.time)
                    visitor.while_steady(steady_until(events, texts), event);
                state.time = event.time;
                visitor.before_action(events, texts, ended);
            }
            visitor.before(event, texts);
            if (!lens.fold(event, texts)) return sensible = false;
            ended = event.ends;
            if (!visitor.after(event, texts) || (state.seq >= until && ended == Boundary::action)) return false;
        }
        return true;
    };
    while (state.seq < until) {
        Status read = history.scan(state.seq, fold);
        if (!sensible) return senseless_event(state);
        if (read || read.error().code != ErrorCode::not_found || history.missing() == 0) return read;
        const auto resumed = history.resume(state.seq);
        if (!resumed) return resumed.error();
        if (resumed->skipped.last > until) return read;
        lens.skip_to(*resumed->state);
        visitor.after_gap(resumed->skipped);
    }
    return {};
}

}  // namespace waymark::detail
