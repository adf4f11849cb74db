#include "migrate/rewind_cursor.hpp"

#include <algorithm>
#include <utility>

#include "projections/state/apply.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t most_step_bytes = std::size_t{8} << 20U;
/// Farther than this, a snapshot is likely to be nearer.
constexpr Seq longest_walk = 4096;

std::size_t bytes_to_undo(const State& state, const Event& event) {
    if (has_trait(event.type, EventInfo::shares)) return most_step_bytes / 8;
    if (subject_kind(event.type) != Kind::value || event.subject >= state.values.size()) return 512;
    const JsonValue& before = state.values[event.subject].json;
    return event.type == EventType::value_patched && before.packed() == nullptr ? 2048 : 512 + before.size();
}

}  // namespace

Status RewindCursor::go_to(const Past& past, const State& now, Seq seq) {
    const std::optional<Seq> played_after = std::exchange(rewound_after_, std::nullopt);
    // A walk fails at a gap, which a snapshot may avoid.
    if (played_after && seq <= moment_->seq + longest_walk && walk_to(past, now, seq, *played_after)) return {};
    return start_at(past, seq);
}

Status RewindCursor::walk_to(const Past& past, const State& now, Seq seq, Seq played_after) {
    if (seq <= (steps_.empty() ? moment_->seq - 1 : steps_.front().after)) {
        // A player who has gone back twice is likely to go on.
        run_up_ = std::min(4 * run_up_, longest_walk);
        if (Status started = start_at(past, seq - std::min(seq - 1, run_up_)); !started) return started;
        return advance(past.events, seq);
    }

    const bool is_recent = now.seq - played_after <= longest_walk && moment_->adopted_at == now.adopted_at;
    differences_ = is_recent ? Scope() : Scope::everything();
    if (is_recent) {
        Status read = past.events.scan(played_after, [&](std::span<const Event> events, const TextTable&, Seq) {
            for (const Event& event : events) differences_.add(event);
            return true;
        });
        if (!read) return read;
    }
    for (; !steps_.empty() && steps_.back().after >= seq; steps_.pop_back()) {
        differences_.add(steps_.back().changes);
        bytes_ -= steps_.back().bytes;
    }
    return advance(past.events, seq);
}

Status RewindCursor::start_at(const Past& past, Seq seq) {
    drop_steps(0);
    differences_ = Scope::everything();
    auto state = past.state_at(seq);
    if (!state) return state.error();
    moment_ = std::move(*state);
    return {};
}

Status RewindCursor::advance(const EventSource& history, Seq seq) {
    State& state = *moment_;
    if (state.seq >= seq) return {};
    bool sensible = true;
    const Status read = history.scan(state.seq, [&](std::span<const Event> events, const TextTable& texts, Seq) {
        Boundary ended = Boundary::action;
        return std::ranges::all_of(events, [&](const Event& event) {
            if (std::exchange(ended, event.ends) == Boundary::action) steps_.emplace_back(state);
            prepare_for(event);
            sensible = apply(state, event, texts);
            return sensible && (state.seq < seq || event.ends != Boundary::action);
        });
    });
    return read && !sensible ? senseless_event(state) : read;
}

void RewindCursor::prepare_for(const Event& event) {
    differences_.add(event);
    if (steps_.empty()) return;
    const std::size_t bytes = bytes_to_undo(*moment_, event);
    steps_.back().bytes += bytes;
    bytes_ += bytes;
    // No trial takes back an adoption.
    drop_steps(event.type == EventType::rules_adopted ? 0 : most_step_bytes);
    if (steps_.empty()) return;
    steps_.back().changes.add(event);
    steps_.back().trial.prepare_for(event);
}

void RewindCursor::drop_steps(std::size_t bytes) {
    for (; !steps_.empty() && (bytes == 0 || bytes_ > bytes); steps_.pop_front()) {
        bytes_ -= steps_.front().bytes;
        steps_.front().trial.let_stand();
    }
}

void RewindCursor::arrived(Game& game, Seq seq) {
    for (const Ordinal key : differences_.ordinals(Kind::value, moment_->values.size()))
        game.share_value(key, moment_->values[key].json);
    rewound_after_ = seq;
}

}  // namespace waymark::detail
