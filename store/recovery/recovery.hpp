#pragma once

#include <waymark/safekeeping.hpp>

#include "store/log/backend.hpp"
#include "store/log/compare.hpp"

/// What is behind the functions of <waymark/safekeeping.hpp>, on any `Storage`. Everything throws `Failure`.
namespace waymark::detail {

/// Also of a save that opening would first mend or gather.
[[nodiscard]] SaveSummary summary_of(const Backend& save);

struct Replayed {
    State state;
    /// Without those that trimming made.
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
/// Its problems also name the gaps, and each rescue file or conflicted copy that holds events which the save lacks.
[[nodiscard]] VerifyReport examine(const Backend& save);
/// "events 10 to 20 and 31 to 40"
[[nodiscard]] std::string gaps_text(const std::vector<Gap>& gaps);
/// "Events 11 to 20 are gone (the last 1.500 s of play)", for what is lost after event `kept`.
[[nodiscard]] std::string loss_text(Seq kept, Seq events, GameTime time);

struct Exported {
    SaveSummary summary;
    /// Where the file that was replaced is kept, if it held events that the export lacks.
    Path kept;
};
/// `history` is that of `save`.
Exported export_checked(const StoredHistory& history, const Backend& save, const Path& file,
                        const ExportOptions& options);
/// What that would write.
[[nodiscard]] std::string exported_bytes(const StoredHistory& history, const ExportOptions& options);

TrimReport trim_save(const Backend& save, std::uint64_t limit);

[[nodiscard]] ImportReport import_history(const StoredHistory& file, const Backend& save, Keep keep);

}  // namespace waymark::detail
