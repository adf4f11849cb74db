#pragma once

#include <array>
#include <optional>
#include <vector>

#include "migrate/timeline.hpp"

namespace waymark::detail {

/// How a history comes out under new goals. Vectors are indexed by ordinal.
struct Judgement {
    struct Goal {
        bool completed = false;
        /// The end of the action at which it was last completed.
        Seq seq = 0;
        GameTime time = 0;
        /// Whether rates completed it at `time`, on the way to the action that starts with event `seq`.
        bool is_between = false;
        bool operator==(const Goal&) const = default;
    };

    std::vector<Goal> goals;
    /// By goal, whether its `gives` has been paid since a reset last reopened it.
    Marks paid{};
    /// The goals that had to wait for an update to bring an id that they name.
    std::vector<Ordinal> waited{};
    /// How many events the history had lost, if it was judged across a gap.
    Seq missing = 0;
    /// By goal, what it unlocked under the last earlier rules that had it.
    std::vector<Unlocks> earlier_unlocks{};
    Counts counts{};
    /// The highest that each number has been, by measure. Lifetime totals, which only rise, may be left out.
    std::array<std::vector<std::optional<Amount>>, measure_table.size()> peaks{};
};

/// Walks `history`, which leads to `now`, with the goals of `now` in place of the old ones. Across a gap it grants only
/// what it can prove, and takes back nothing that may have been earned there.
/// `unrecorded` are moments that count as if a migration had granted a goal for them.
[[nodiscard]] Result<Judgement> judge(const State& now, const EventSource& history,
                                      std::span<const Timeline::Grant> unrecorded = {});

/// A web page must not stall, so its binding sets this to have a worker do what `judge` does. It gives nothing to
/// decline.
inline std::optional<Result<Judgement>> (*judge_elsewhere)(const State&, const EventSource&,
                                                           std::span<const Timeline::Grant>) = nullptr;

}  // namespace waymark::detail
