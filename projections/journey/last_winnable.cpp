#include "projections/journey/last_winnable.hpp"

#include <algorithm>
#include <deque>

#include "projections/journey/solver.hpp"
#include "projections/state/apply.hpp"

namespace waymark::detail::journey {

namespace {

/// A stretch of history that one model fits.
struct Era {
    explicit Era(const State& state) : game(Model::of(state)), focus(game.focused()), states(game.meanings.size()) {}

    Model game;
    Model focus;
    StateTable states;
    /// By state: the last event after which the game was in it.
    std::vector<Seq> last_seen;
};

void note(std::deque<Era>& eras, const State& state) {
    if (!state.rules || state.rules->win.id.empty()) return;
    std::optional<Cells> cells = eras.empty() ? std::nullopt : eras.back().focus.read(state);
    if (!cells) cells = eras.emplace_back(state).focus.read(state);
    Era& era = eras.back();
    const std::uint32_t number = era.states.insert(cells.value()).first;
    era.last_seen.resize(era.states.size());
    era.last_seen[number] = state.seq;
}

}  // namespace

Result<std::optional<Seq>> last_winnable(const EventSource& history, const SearchBudget& budget) {
    std::deque<Era> eras;
    State state;
    bool sensible = true;
    Effort effort(budget);
    const Status read = history.scan(0, [&](std::span<const Event> events, const TextTable& texts, Seq) {
        for (const Event& event : events) {
            sensible = apply(state, event, texts);
            if (!sensible) return false;
            if (event.ends == Boundary::action) note(eras, state);
        }
        return !effort.cancelled();
    });
    if (!read) return read.error();
    if (!sensible) return senseless_event(state);

    // A cut-scene or a migration can rescue a lost game, so the latest states are judged first, one by one.
    for (; !eras.empty() && !effort.cancelled(); eras.pop_back()) {
        const Era& era = eras.back();
        std::vector<std::pair<Seq, std::uint32_t>> moments;
        moments.reserve(era.last_seen.size());
        for (std::uint32_t number = 0; number < era.last_seen.size(); ++number)
            moments.emplace_back(era.last_seen[number], number);
        std::ranges::sort(moments, std::greater{});
        Solver solver(era.game);
        Cells cells;
        for (const auto& [seq, number] : moments) {
            era.states.unpack(number, cells);
            const Verdict verdict = solver.decide(cells, effort);
            if (effort.cancelled()) break;
            if (!verdict.no()) return verdict.yes() ? std::optional(seq) : std::nullopt;
        }
    }
    if (effort.cancelled()) return cancellation();
    return std::optional<Seq>();
}

}  // namespace waymark::detail::journey
