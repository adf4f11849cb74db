#pragma once

#include <waymark/safekeeping.hpp>

#include "store/log/backend.hpp"
#include "store/log/compare.hpp"

/// What is behind the functions of <waymark/safekeeping.hpp>, on any `Storage`. Everything throws `Failure`.
namespace waymark::detail {

struct Replayed {
    State state;
    std::vector<Gap> gaps;
};

/// Replays a history while testing all that its records claim.
[[nodiscard]] Replayed check_history(const StoredHistory& history);

/// A `VerifyReport` whose gaps are apart from its problems, since a repair cannot mend those.
struct Examination {
    VerifyReport report;
    std::vector<Gap> gaps;
};
[[nodiscard]] Examination examine_apart(const Backend& save);
[[nodiscard]] VerifyReport examine(const Backend& save);
/// "events 10 to 20 and 31 to 40"
[[nodiscard]] std::string gaps_text(const std::vector<Gap>& gaps);

/// Takes the lock of a save that may have its history replaced. An earlier replacement, killed at its last step,
/// would look done and yet be undone by a power cut, so that step is finished first.
[[nodiscard]] Lock lock_for_replacing(const Backend& save);

[[nodiscard]] RepairReport repair_save(const Backend& save, AtGap at_gap = AtGap::keep_present);
/// The same under the caller's lock. `spare`, which may be null, is one more copy of the history, or of a part of it.
[[nodiscard]] RepairReport rebuild_save(const Backend& save, AtGap at_gap, const Records* spare);

/// Where a save keeps a history that lost to its own.
[[nodiscard]] Path fork_file(const Backend& save, const Head& loser);

/// `history` is that of `save`.
SaveSummary export_checked(const StoredHistory& history, const Backend& save, const Path& file, Overwrite overwrite);

[[nodiscard]] ImportReport import_history(const StoredHistory& file, const Backend& save, Keep keep);

}  // namespace waymark::detail
