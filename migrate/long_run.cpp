#include "migrate/long_run.hpp"

#include "projections/play/open_run.hpp"
#include "projections/play/trial.hpp"

namespace waymark::detail {

LongRun::LongRun(State& state, std::span<const Event> rest, const TextTable& texts, GameTime last_action)
    : state_(state), start_(std::max(last_action, start_of_run(rest.front(), texts))), end_(rest.front().time) {
    for (const Event& event : rest) {
        if (!is_merged(event.type)) break;
        // What a rate has brought is in the state already.
        if (event.type == EventType::accrued && event.subject < state.currencies.size())
            rises_.push_back({Kind::currency, event.subject, event.amount - state.currency(event.subject).balance});
        if (event.type == EventType::tracked && event.subject < state.stats.size() && state.stats[event.subject])
            rises_.push_back({Kind::stat, event.subject, event.total - *state.stat(event.subject)});
        if (event.ends != Boundary::none) break;
    }
    std::erase_if(rises_, [](const Rise& rise) { return !rise.size.valid() || rise.size <= 0; });
}

GameTime LongRun::first_stop() const { return start_ - start_ % run_length + run_length; }

void LongRun::look_at(GameTime time, const std::function<void(std::span<const Event>)>& look) const {
    const Amount share = Amount(time - start_) / Amount(std::max<GameTime>(end_ - start_, 1));
    std::vector<Event> events;
    for (const auto& [kind, subject, size] : rises_) {
        Event event{.subject = subject, .time = time, .amount = size * share};
        if (kind == Kind::stat) {
            event.type = EventType::noted;
            event.total = *state_.stat(subject, time) + event.amount;
            if (state_.stat_infos[subject].combine != Combine::sum) event.amount = event.total;
        }
        events.push_back(event);
    }
    const Seq seq = state_.seq;
    Trial trial(state_);
    state_.time = time;
    (void)trial.fold(events, {});
    state_.seq = seq;
    look(events);
}

}  // namespace waymark::detail
