#pragma once

#include <waymark/save.hpp>

#include "store/log/backend.hpp"
#include "tests/simulation/custody.hpp"

namespace waymark::test::simulation {

enum class Launch {
    game,
    command,           ///< Without the game's migrators.
    unreadable_rules,  ///< As after a broken installation.
};

/// A player's machine: a disk in memory, a version of the game, and the one save that it opens. Each deed goes into the
/// story, and is checked against the promises.
class Device {
public:
    Device(Life& shared, std::string name, Store store, std::uint64_t seed);

    Life& life;
    /// The folder that holds the save, the save, and the file that it is exported to, which is elsewhere.
    const Path saves;
    const Path save;
    const Path backup;
    FragileDisk disk;
    Custody custody;
    /// How many files may be damaged. Waymark mends one by itself.
    int wounds = 0;
    /// Whether the files are as the game left them by quitting.
    bool at_rest = false;
    /// The errors of the openings that failed before the game last started.
    std::string refusals;
    /// How many conflicted copies a sync client has named.
    int conflicts = 0;
    /// The file as it was when the player last copied it.
    struct Copy {
        std::string bytes;
        int wounds;
        Steps played;
    };
    std::optional<Copy> old_copy;
    /// From the next launch on.
    std::optional<std::uint64_t> history_limit;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool has_one_file() const { return storage_.store == Store::file; }

    [[nodiscard]] std::unique_ptr<detail::StoredHistory> history() const { return open_history(save, storage_); }
    void tell(const std::string& deed);

    /// Starts the game unless it is running, and gives the present.
    const Moment& play(Launch launch = Launch::game);
    [[nodiscard]] const RepairReport& opening_report() const { return game_->repair_report(); }
    void perform(Node line);
    void overflow_clock();
    void flush();
    /// These two do nothing unless the game is running. A kill comes after so many changes to the disk by its closing.
    void quit();
    void kill(std::uint64_t changes, bool cut_power);

    /// False if it has the latest version.
    bool update();

    /// Whether or not the game is running.
    void trim(std::uint64_t limit);
    /// Each of these quits first.
    void repair();
    void export_backup(const ExportOptions& options = {});
    void import_backup(Keep at_fork);
    /// Repairs any damage, and starts and quits the game once more.
    void come_to_rest();
    [[nodiscard]] bool has_played() const { return now_ != nullptr; }
    [[nodiscard]] const Moment& last_moment() const { return *now_; }

private:
    [[nodiscard]] std::unique_ptr<detail::Backend> backend() const { return backend_at(save, storage_); }
    [[nodiscard]] Save open(Launch launch);
    [[nodiscard]] Result<Save> try_opening(Launch launch, bool repair);
    [[nodiscard]] const Moment* moment_opened(const detail::StoredHistory& history) const;
    void note_opening(Launch launch, const detail::StoredHistory& history);
    void note_action(Action action);
    void note_writing(const Status& outcome);

    std::string name_;
    detail::Storage storage_;
    std::size_t installed_ = 0;
    std::optional<Rules> rules_;
    std::optional<Save> game_;
    const Moment* now_ = nullptr;
};

}  // namespace waymark::test::simulation
