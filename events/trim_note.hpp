#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "events/event.hpp"

namespace waymark::detail {

/// A place at which a copy of a history may end, because the save was opened or exported there.
struct SyncMark {
    /// The last sealed event, and the history's hash there. A chunk leaves the hash out.
    Seq seq = 0;
    std::uint64_t hash = 0;
    /// The hash with the open run that followed then. 0 if there was none.
    std::uint64_t run_hash = 0;
    /// It only says that a snapshot which trimming kept is of this history.
    bool is_checkpoint = false;
    bool operator==(const SyncMark&) const = default;
};

/// What trimming keeps of the events that it removes before a snapshot, besides the state.
struct TrimNote {
    /// The highest that a currency or a stat was at the end of an action, where the state has less.
    struct Peak {
        Kind kind = Kind::currency;
        Ordinal subject = 0;
        Amount amount{};
    };
    struct Completion {
        Ordinal goal = 0;
        Seq seq = 0;
        GameTime time = 0;
    };
    /// The notes behind a sum that is not shared, in outline, for an update that shares it. See migrate/past_notes.cpp.
    struct Tally {
        struct Stretch {
            std::uint64_t writer = 0;
            /// The sum at its end.
            Amount end{};
        };

        Ordinal stat = 0;
        std::vector<Stretch> stretches{};
        std::uint64_t notes = 0;
        /// The name of the round that the last note is in.
        std::uint32_t round = 0;
        /// Whether the next note starts a stretch, whatever its number.
        bool is_cut = false;
    };

    /// These two are of the play that led to the snapshot, and so of none that a rewind abandoned.
    std::vector<Peak> peaks{};
    /// Of the goals that the state has, in order.
    std::vector<Completion> completions{};
    /// In order. A checkpoint's snapshot has none.
    std::vector<SyncMark> marks{};
    /// Those that ran, and that a rewind has undone since. What they did to things that outlast rewinds is still done.
    std::vector<std::string> undone_migrators{};
    /// By stat. Only the last note of a trimmed history has these two, and a save code does not.
    std::vector<Tally> tallies{};
    /// What names the stretches that follow: the history's hash, unless damage has left a gap. Otherwise 0.
    std::uint64_t tally_hash = 0;
    /// The snapshot is kept for its rules, and has the values of an earlier one. It is no state to show or go on from.
    bool is_for_rules = false;
};

}  // namespace waymark::detail
