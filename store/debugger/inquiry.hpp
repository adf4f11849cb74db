#pragma once

#include <optional>
#include <vector>

#include "store/debugger/approach.hpp"
#include "store/debugger/gates.hpp"
#include "store/debugger/ledger.hpp"

namespace waymark::detail {

/// What one pass over a history finds out about a thing. It notes only where things happened; `Occasion` goes back
/// for the details.
struct Inquiry {
    struct Way {
        Gate gate;
        Approach approach;
        /// The reset that last reopened the gate's goal. The approach counts from there.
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
    std::optional<Ledger> ledger{};

    /// Reads `history` up to `now`.
    [[nodiscard]] static Result<Inquiry> make(const EventSource& history, const State& now, Thing thing);
};

}  // namespace waymark::detail
