#pragma once

#include <span>
#include <vector>

#include "store/debugger/closest_moment.hpp"
#include "tools/replay/checks.hpp"

namespace waymark::replay {

/// How close the player came to a check, from the start or from a reset that reopened its goal.
struct Attempt {
    Seq from = 0;
    Seq closest = 0;
    /// For each simple condition, when it was at its best.
    std::vector<Seq> best{};
};

/// Finds the closest moments to all checks in one reading of the history.
class Attempts {
public:
    Attempts(const Survey& survey, const Checks& checks);

    void notice(const detail::DecodedEvent& decoded, std::span<const std::size_t> touched);
    /// By check.
    [[nodiscard]] std::vector<std::vector<Attempt>> finish();

private:
    struct Search {
        detail::ClosestMoment closest;
        Seq from = 0;
        bool waiting = true;
        /// All of it has held, and nothing is closer than that.
        bool settled = false;
        std::vector<Attempt> attempts{};

        void end_attempt();
    };

    void wake(std::size_t check, const detail::DecodedEvent& decoded);

    const std::vector<Check>& checks_;
    std::vector<Search> searches_;
    /// By thing, the checks that look at it; by goal, its own.
    std::vector<std::vector<std::size_t>> watchers_;
    std::vector<std::vector<std::size_t>> of_goals_;
    /// The checks to look at when the action ends.
    std::vector<std::size_t> waiting_;
    /// Those that any action may change.
    std::vector<std::size_t> unwatched_;
};

}  // namespace waymark::replay
