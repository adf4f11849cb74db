#pragma once

#include <span>
#include <vector>

#include "events/codec/message.hpp"
#include "events/trim_note.hpp"

/// A list of marks, in a chunk or a note. Its steps count from event `from`.
namespace waymark::detail {

inline void write_sync_marks(capnp::List<schema::Mark>::Builder out, std::span<const SyncMark> marks, Seq from) {
    for (unsigned index = 0; const SyncMark& mark : marks) {
        auto stored = out[index++];
        stored.setStep(mark.seq - std::exchange(from, mark.seq));
        stored.setHash(mark.hash);
        stored.setRunHash(mark.run_hash);
        stored.setIsCheckpoint(mark.is_checkpoint);
    }
}

inline std::vector<SyncMark> read_sync_marks(capnp::List<schema::Mark>::Reader in, Seq from, Seq last) {
    std::vector<SyncMark> marks;
    for (const auto stored : in) {
        check_format(from <= last && stored.getStep() <= last - from, "a mark is out of place");
        from += stored.getStep();
        marks.push_back({from, stored.getHash(), stored.getRunHash(), stored.getIsCheckpoint()});
    }
    return marks;
}

}  // namespace waymark::detail
