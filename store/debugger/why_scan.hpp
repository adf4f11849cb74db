#pragma once

#include <optional>
#include <vector>

#include "migrate/timeline.hpp"
#include "store/debugger/closest_moment.hpp"
#include "store/debugger/currency_flows.hpp"
#include "store/debugger/unlock_paths.hpp"

namespace waymark::detail {

/// What a scan of a history finds out about a thing. It notes only where things happened; `EventContext` goes back
/// for the details.
struct WhyScan {
    struct Way {
        UnlockPath path;
        ClosestMoment closest;
        /// The reset that last reopened the path's goal. The search counts from there.
        Seq since = 0;
    };

    Thing thing;
    std::vector<std::string> earlier_ids{};
    /// The events that last made it attained, and last undid that.
    Seq gained = 0;
    Seq lost = 0;
    /// The event that completed the goal behind `gained`, if there is one.
    Seq completion = 0;
    /// How many events it is the subject of, and the last few of them.
    std::uint64_t events = 0;
    std::vector<Seq> latest{};
    /// The ways to it that are nearest now, unless there is nothing left to attain.
    std::vector<Way> ways{};
    std::size_t ways_left_out = 0;
    std::optional<CurrencyFlows> flows{};
    Timeline timeline{};

    /// Reads `history` up to `now`.
    [[nodiscard]] static Result<WhyScan> make(const EventSource& history, const State& now, Thing thing);
};

}  // namespace waymark::detail
