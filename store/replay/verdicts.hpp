#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "projections/goals/watches.hpp"
#include "store/debugger/checklist.hpp"
#include "store/replay/checks.hpp"
#include "store/replay/standings.hpp"

namespace waymark::replay {

/// Keeps the tracks that say which requirements hold, and with what amounts: `Check` in page/data.js. Like a goal in
/// play, each waits in `Watches` until it may have changed, so an event's cost does not grow with the goals.
class Verdicts {
public:
    Verdicts(const Survey& survey, const Checks& checks, const Standings& standings, Tracks& tracks);

    /// Call after each event, and with none after a gap. `touched` are the things that it may have changed.
    void notice(const detail::State& state, const detail::Event* event, std::span<const std::size_t> touched);

    /// A `Check` for each, as yet without its `attempts` and `meetings`.
    [[nodiscard]] std::vector<detail::Node> finish() { return std::move(descriptions_); }

private:
    /// A check, or else a quantity times a factor.
    struct Watched {
        Track track;
        detail::Conditions conditions;
        std::optional<std::size_t> check{};
        Amount factor = 1;
    };

    void start_over(const detail::State& state);
    [[nodiscard]] detail::Node lines_of(const detail::State& state, const detail::Conditions& conditions);
    [[nodiscard]] detail::Node source_of(const detail::Figure& figure, const detail::Condition& condition);
    void judge(const detail::State& state, std::uint32_t number);
    void add_verdicts(const detail::State& state, const detail::Conditions& conditions, detail::Ticket ticket,
                      Column& verdicts);

    const Survey& survey_;
    const Checks& checks_;
    const Standings& standings_;
    Tracks& tracks_;
    Track first_track_;
    std::vector<detail::Node> descriptions_;
    /// By the keys of their quantities.
    std::map<std::string, Track> level_tracks_;
    std::vector<bool> had_;
    std::size_t version_ = 0;

    // What follows from the rules in force.
    std::vector<Watched> watched_;
    std::map<Track, Watched> levels_;
    /// By thing, the checks that lead to it, by their places in `watched_`.
    std::multimap<std::size_t, std::uint32_t> ways_;
    std::optional<detail::Watches> watches_;
};

}  // namespace waymark::replay
