#include "projections/journey/last_winnable.hpp"

#include <algorithm>
#include <deque>

#include "projections/journey/model/problem.hpp"
#include "projections/journey/solver.hpp"
#include "projections/state/apply.hpp"

namespace waymark::detail::journey {

namespace {

/// A stretch of history that one model fits.
struct Segment {
    explicit Segment(const State& state)
        : game(Model::of(state)), focus(game.focused()), states(game.variables.size()) {}

    Model game;
    Model focus;
    StateTable states;
    /// By state: the last event after which the game was in it.
    std::vector<Seq> last_seen;
};

void note(std::deque<Segment>& segments, const State& state) {
    if (!state.rules || state.rules->win.id.empty()) return;
    std::optional<Values> values = segments.empty() ? std::nullopt : segments.back().focus.read(state);
    if (!values) values = segments.emplace_back(state).focus.read(state);
    Segment& segment = segments.back();
    const std::uint32_t number = segment.states.insert(values.value()).first;
    segment.last_seen.resize(segment.states.size());
    segment.last_seen[number] = state.seq;
}

}  // namespace

Result<std::optional<Seq>> last_winnable(const EventSource& history, const SearchBudget& limits,
                                         const Revisit& revisit) {
    std::deque<Segment> segments;
    State state;
    bool sensible = true;
    Budget budget(limits);
    const Status read = history.scan(0, [&](std::span<const Event> events, const TextTable& texts, Seq) {
        for (const Event& event : events) {
            sensible = apply(state, event, texts);
            if (!sensible) return false;
            if (event.ends == Boundary::action) note(segments, state);
        }
        return !budget.cancelled();
    });
    if (!read) return read.error();
    if (!sensible) return senseless_event(state);

    // A cut-scene or a migration can rescue a lost game, so the latest states are judged first, one by one.
    for (; !segments.empty() && !budget.cancelled(); segments.pop_back()) {
        const Segment& segment = segments.back();
        std::vector<std::pair<Seq, std::uint32_t>> moments;
        moments.reserve(segment.last_seen.size());
        for (std::uint32_t number = 0; number < segment.last_seen.size(); ++number)
            moments.emplace_back(segment.last_seen[number], number);
        std::ranges::sort(moments, std::greater{});
        Solver solver(segment.game);
        Values values;
        for (const auto& [seq, number] : moments) {
            segment.states.unpack(number, values);
            Verdict verdict = solver.decide(values, budget);
            if (verdict.yes() && revisit) {
                auto again = revisit(seq);
                if (!again) return again.error();
                const Problem problem(std::move(*again));
                constexpr std::uint64_t cost_of_revisiting = 4096;
                const bool affordable = budget.spend(0, cost_of_revisiting);
                verdict = affordable ? Solver(problem.game).decide(problem.values, budget) : Verdict{};
            }
            if (budget.cancelled()) break;
            if (!verdict.no()) return verdict.yes() ? std::optional(seq) : std::nullopt;
        }
    }
    if (budget.cancelled()) return cancellation();
    return std::optional<Seq>();
}

}  // namespace waymark::detail::journey
