#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>
#include <waymark/ids.hpp>
#include <waymark/result.hpp>

/// Checking, mending and moving whole saves. None of this needs the game's rules. Only `repair` and `import_save`
/// change a save, and they fail with `in_use` while it is open. The others also work beside a running game, and on
/// an exported file.
namespace waymark {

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
};

/// Replays nothing, and so says nothing of whether the save is sound.
[[nodiscard]] Result<SaveSummary> summarize(const std::filesystem::path& save);

struct VerifyReport {
    /// What is damaged, each in a sentence that starts with the file's name.
    std::vector<std::string> problems{};
    /// These two are filled if the whole history could be read, from either copy.
    SaveSummary summary{};
    std::string digest{};

    [[nodiscard]] bool ok() const { return problems.empty(); }
};

/// Reads every record of both copies, replays them, and compares each hash and snapshot. Damage is in the report;
/// an error means that the check could not be made.
[[nodiscard]] Result<VerifyReport> verify(const std::filesystem::path& save);

struct RepairReport {
    /// What was damaged. If nothing was, nothing has been changed.
    std::vector<std::string> problems{};
    /// The save as it is now.
    SaveSummary summary{};
    std::string digest{};
    /// Whether it is certain that nothing is gone.
    bool complete = true;
    /// What is known to be gone. It all comes after the last event of `summary`.
    Seq lost_events = 0;
    GameTime lost_time = 0;
    /// The folder that holds the files as they were. Empty if nothing was changed.
    std::filesystem::path set_aside{};

    [[nodiscard]] bool repaired() const { return !problems.empty(); }
    /// In English, in a sentence or two.
    [[nodiscard]] std::string to_string() const;
};

/// Rebuilds a damaged save from every intact record in its files, as far as they form an unbroken history.
/// If not even its start is left, that fails as `damaged` and changes nothing.
[[nodiscard]] Result<RepairReport> repair(const std::filesystem::path& save);

/// Writes the whole save as one checksummed file. A file of that name is replaced atomically.
[[nodiscard]] Result<SaveSummary> export_save(const std::filesystem::path& save, const std::filesystem::path& file);

/// How the history in a file stands to that of a save. The numbers are permanent.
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

/// Which side wins a fork. The numbers are permanent.
enum class Keep { undecided, save, file };

/// The numbers are permanent.
enum class ImportOutcome {
    created,    ///< There was no save.
    caught_up,  ///< The file was ahead, and the save now has its history.
    unchanged,  ///< The save already had all that the file holds.
    kept_save,  ///< A fork, decided for the save.
    kept_file,  ///< A fork, or a damaged save, decided for the file.
};

/// The enumerator's name, such as "caught_up".
[[nodiscard]] std::string_view name_of(ImportOutcome outcome);

struct ImportReport {
    ImportOutcome outcome = ImportOutcome::created;
    /// As it was before. Where there was no readable save, the file is ahead of an empty one.
    Comparison comparison{};
    /// After a fork: the side that lost, as an exported file inside the save's folder.
    /// After replacing a damaged save: the folder that holds its files.
    std::filesystem::path loser{};
};

/// Checks an exported file completely, and brings the save up to it, atomically. If each has events that the other
/// lacks, it fails as `diverged` until `keep` decides. A save that is damaged, or of another game, is replaced only
/// with `Keep::file`.
[[nodiscard]] Result<ImportReport> import_save(const std::filesystem::path& file, const std::filesystem::path& save,
                                               Keep keep = Keep::undecided);

}  // namespace waymark
