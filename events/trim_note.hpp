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

    /// These two are of the play that led to the snapshot, and so of none that a rewind abandoned.
    std::vector<Peak> peaks{};
    /// Of the goals that the state has, in order.
    std::vector<Completion> completions{};
    /// In order. A checkpoint's snapshot has none.
    std::vector<SyncMark> marks{};
    /// Those that ran, and that a rewind has undone since. What they did to things that outlast rewinds is still done.
    std::vector<std::string> undone_migrators{};
};

}  // namespace waymark::detail
