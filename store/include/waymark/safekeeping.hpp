#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/ids.hpp>
#include <waymark/result.hpp>

/// Checking, mending and moving whole saves. None of this needs the game's rules. Only repairing, importing and
/// trimming change a save, and they fail with `in_use` while it is open. The others also work beside a running game,
/// and on an exported file.
namespace waymark {

/// How a new save is kept. One that exists stays as it is. The numbers are permanent.
enum class Store {
    standard,  ///< A folder, or one file in a build without RocksDB.
    folder,    ///< On RocksDB.
    file,      ///< One file, with a second copy beside it. Closed, the file is also an export.
};

/// One of the things that `game.summary` lists in the rules.
struct SummaryField {
    /// As it is written there, such as "currency:gold".
    std::string key{};
    /// An amount's digits, a string without its quotes, or else JSON. Empty if it has no value.
    std::string text{};
    std::string json{};
};

/// How far a save has come.
struct SaveSummary {
    std::string game_id{};
    std::string game_version{};
    /// The last event.
    Seq seq = 0;
    GameTime play_time = 0;
    /// The first chapter that is not completed. Both are empty if there is none.
    std::string chapter{};
    std::string chapter_name{};
    int chapters_completed = 0;
    int chapters_total = 0;
    /// Milliseconds since 1970, by the clock of the device that recorded the last event.
    std::int64_t last_played = 0;
    /// Equal for equal histories, on every machine and in every release.
    std::string history_hash{};
    /// In the order of the rules.
    std::vector<SummaryField> fields{};
    /// The event up to which the history has been trimmed, or 0.
    Seq trimmed = 0;

    /// The text of a field. Empty if there is none of that key.
    [[nodiscard]] std::string field(std::string_view key) const {
        for (const SummaryField& one : fields) {
            if (one.key == key) return one.text;
        }
        return {};
    }
};

/// Replays nothing, and so says nothing of whether the save is sound.
[[nodiscard]] Result<SaveSummary> summarize(const std::filesystem::path& save);

struct VerifyReport {
    /// What is damaged, gone or of another history, each in a sentence that starts with the file's name.
    std::vector<std::string> problems{};
    /// These two are filled if the whole history could be read, from either copy.
    SaveSummary summary{};
    std::string digest{};

    [[nodiscard]] bool ok() const { return problems.empty(); }
};

/// Reads every record of both copies, replays them, and compares each hash and snapshot. Damage is in the report;
/// an error means that the check could not be made.
[[nodiscard]] Result<VerifyReport> verify(const std::filesystem::path& save);

/// Another device's history, found among a save's files.
struct Fork {
    /// Its last event.
    Seq seq = 0;
    /// An export of it, to compare and import. Empty if too little of it is left.
    std::filesystem::path file{};
};

/// What a repair or an opening found, and what it did. To go back to a file that it names, import that with
/// `Keep::restore`.
struct RepairReport {
    /// What was damaged or out of place. If nothing was, nothing has been changed.
    std::vector<std::string> problems{};
    /// The save as it is now.
    SaveSummary summary{};
    std::string digest{};
    /// Whether it is certain that the save has all that was ever played in it.
    bool complete = true;
    /// What is known to be gone from the end. It all comes after the last event of `summary`.
    Seq lost_events = 0;
    GameTime lost_time = 0;
    /// The folder that holds the files as they were. Empty if they were not rewritten.
    std::filesystem::path set_aside{};
    /// The present is right despite these. Importing an older export that has their events mends them.
    std::vector<Gap> gaps{};
    std::vector<Fork> forks{};
    /// Where the rescue files and conflicted copies now are, and the one whose play the save took, if any.
    std::vector<std::filesystem::path> gathered{};
    std::filesystem::path taken{};
    /// An older file that had been put in the save's place.
    std::filesystem::path passed_over{};
    /// The game whose file had been deleted or renamed, if opening started a new one.
    std::filesystem::path binned{};

    [[nodiscard]] bool repaired() const { return !problems.empty(); }
    /// In English, in a sentence or two.
    [[nodiscard]] std::string to_string() const;
};

/// What a repair does where old events are gone. The numbers are permanent.
enum class AtGap {
    keep_present,  ///< The history has a gap, if a snapshot after it is left.
    shorten,       ///< The history ends before the gap, and so can be replayed whole.
};

/// Does what opening does, even if play is lost by it, and reads every record to find damage. It also brings back a
/// save whose file was deleted, until a new game takes its name. If no state can be had, it fails as `damaged`.
[[nodiscard]] Result<RepairReport> repair(const std::filesystem::path& save, AtGap at_gap = AtGap::keep_present);

/// Which files an export may replace. The numbers are permanent.
enum class Overwrite {
    unless_play_is_lost,  ///< One with play that the save neither has nor has set aside is refused as `diverged`.
    always,               ///< Such a file is first copied into the folder FILE.wm-aside.
};

/// Writes the whole save as one checksummed file. A file of that name is replaced atomically.
[[nodiscard]] Result<SaveSummary> export_save(const std::filesystem::path& save, const std::filesystem::path& file,
                                              Overwrite overwrite = Overwrite::unless_play_is_lost);

struct ExportOptions {
    /// In bytes. The export then holds the present, and as much of the newest history as fits. 0 is the present alone,
    /// and any other limit that is too small for that fails as `too_large`.
    std::optional<std::uint64_t> limit{};
    /// Write a save code: the present as one line of letters and digits, without the rules and the checkpoints.
    bool text = false;
    Overwrite overwrite = Overwrite::unless_play_is_lost;
};

[[nodiscard]] Result<SaveSummary> export_save(const std::filesystem::path& save, const std::filesystem::path& file,
                                              const ExportOptions& options);
/// The same in memory: the bytes of an export, and a save code.
[[nodiscard]] Result<std::string> export_bytes(const std::filesystem::path& save,
                                               std::optional<std::uint64_t> limit = {});
[[nodiscard]] Result<std::string> export_code(const std::filesystem::path& save);

struct TrimReport {
    /// The size of an export of the save.
    std::uint64_t bytes_before = 0;
    std::uint64_t bytes = 0;
    SaveSummary summary{};
};

/// Removes the oldest history for good, as `ExportOptions::limit` does, in one atomic step. The state stays the same.
[[nodiscard]] Result<TrimReport> trim(const std::filesystem::path& save, std::uint64_t limit);

/// How the history in a file stands to that of a save. Of two that have parted, one that has only been
/// migrated since, or was never played, is behind. The numbers are permanent.
enum class Relation { same, file_ahead, file_behind, forked };

/// The enumerator's name, such as "file_ahead".
[[nodiscard]] std::string_view name_of(Relation relation);

struct Comparison {
    Relation relation = Relation::same;
    /// The last event that both have, and its time. 0 if they share none.
    Seq common_seq = 0;
    GameTime common_time = 0;
    SaveSummary file{};
    SaveSummary save{};
};

/// What `import_save` would find, for a screen that lets the player choose.
[[nodiscard]] Result<Comparison> compare_saves(const std::filesystem::path& file, const std::filesystem::path& save);
/// The same for the bytes of an export, or a save code.
[[nodiscard]] Result<Comparison> compare_bytes(std::string_view bytes, const std::filesystem::path& save);

/// Which side wins a fork. The numbers are permanent.
enum class Keep {
    undecided,
    save,
    file,
    restore,  ///< The file, even if it is behind.
};

/// The numbers are permanent.
enum class ImportOutcome {
    created,    ///< There was no save.
    caught_up,  ///< The file was ahead, and the save now has its history.
    unchanged,  ///< The save already had all that the file holds.
    kept_save,  ///< A fork, decided for the save.
    kept_file,  ///< A fork, or a damaged save, decided for the file.
    restored,   ///< The save has the file's history in place of a longer one or a fork.
    mended,  ///< The save was damaged or had a gap, and was rebuilt with the file's help. See `ImportReport::repair`.
    joined,  ///< Two profiles had parted, and the save now has what either had.
};

/// The enumerator's name, such as "caught_up".
[[nodiscard]] std::string_view name_of(ImportOutcome outcome);

struct ImportReport {
    ImportOutcome outcome = ImportOutcome::created;
    /// As it was before. Where there was no readable save, the file is ahead of an empty one.
    Comparison comparison{};
    /// After a fork or a restore: the side that lost, as an exported file among what the save has set aside.
    /// After replacing a damaged save: the folder that holds its files. Also any other history that had events which
    /// the save now lacks, such as those of a migration.
    std::filesystem::path loser{};
    /// The save is first put in order as by opening, with the file as a third copy.
    RepairReport repair{};
};

/// Checks an exported file completely, and brings the save up to it, atomically. If each has events that the other
/// lacks, it fails as `diverged` until `keep` decides. A save that would not open, or is of another game, is replaced
/// only with `Keep::file` or `Keep::restore`. `file` may also be a save of either kind.
/// The side that wins gains the other's shared things and receipts. Two profiles need no decision.
[[nodiscard]] Result<ImportReport> import_save(const std::filesystem::path& file, const std::filesystem::path& save,
                                               Keep keep = Keep::undecided, Store store = Store::standard);
/// The same for the bytes of an export. A save code needs the rules: see <waymark/save.hpp>.
[[nodiscard]] Result<ImportReport> import_bytes(std::string_view bytes, const std::filesystem::path& save,
                                                Keep keep = Keep::undecided, Store store = Store::standard);

}  // namespace waymark
