#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include <waymark/safekeeping.hpp>

#include "store/log/packer.hpp"
#include "store/log/stored_history.hpp"

/// All that the log, the session and recovery know of how a save is stored. Everything throws `Failure`. Those of
/// reading and writing are bare causes, for `Subject::explain`.
namespace waymark::detail {

/// Puts commits into a save, and holds its lock. It touches no file before `prepare` or the first commit.
/// After a `Failure`, the same call may be made again, unless it was `displaced`: then only `records` is of use.
class Writer {
public:
    virtual ~Writer() = default;
    /// All that is synced, and perhaps later commits. Drop it before the next call.
    [[nodiscard]] virtual std::shared_ptr<const Records> records() const = 0;
    /// Whether the save is as `close` leaves it, apart from what `prepare` did.
    [[nodiscard]] virtual bool at_rest() const = 0;
    /// Whether opening saw damage that does not keep the save from being played.
    [[nodiscard]] virtual bool has_damage() const { return false; }
    /// Where `prepare` or the first commit has kept commits that follow an unreadable one. Empty if there were none.
    [[nodiscard]] virtual Path cut_off() const { return {}; }
    /// Fails as `displaced` if another program has deleted, moved or replaced the save's files. The rest do too.
    virtual void check_place() = 0;
    /// Does now what the first commit would otherwise do, so that it costs one sync like any other.
    virtual void prepare() = 0;
    /// Takes every commit since the last sync, and gives the system those that it lacks. Each is atomic.
    /// They then survive a crash of the game, and with `sync` a power cut.
    virtual void write(std::span<const Commit> commits, bool sync) = 0;
    virtual void close() = 0;
};

/// A whole history: it calls its argument with each commit in turn.
using Commits = std::function<void(const std::function<void(const Commit&)>&)>;
/// Replays one copy of a history, and throws if it is unsound.
using Audit = std::function<void(std::shared_ptr<const Records>)>;

/// What a repair has to work with.
struct Remains {
    /// Records lie anywhere in these, among other bytes.
    std::vector<std::unique_ptr<File>> files;
    /// Where its parts say that the history ended, other than the log of a folder. The first is the most trusted.
    std::vector<Head> ends;
    /// The same, of what lies at the save's name: the file, or a folder's witness.
    std::optional<Head> named;
    /// Whether a clean close left that, so that no later play can follow on from it.
    bool named_was_closed = false;
};

/// What becomes of a save's old files.
enum class Replaced {
    set_aside,
    /// The caller answers for the history that `read` gives. The files are still set aside if a crash has left commits
    /// behind an unreadable one, with events that the new history lacks.
    removed,
};

/// The place of one save, which need not exist.
class Backend {
public:
    enum class Holds {
        nothing,    ///< At most a blank file, or the remains of a creation that never finished.
        leftovers,  ///< The second copy of a file that was deleted or renamed after a clean close.
        save,       ///< In whatever condition.
        other,
    };

    Backend(const Path& shown, Path root, const Storage& storage)
        : storage_(storage), root_(std::move(root)), subject_{utf8_of(shown)} {}
    virtual ~Backend() = default;

    [[nodiscard]] const Storage& storage() const { return storage_; }
    [[nodiscard]] Disk& disk() const { return *storage_.disk; }
    [[nodiscard]] const Subject& subject() const { return subject_; }
    [[nodiscard]] const Path& root() const { return root_; }
    [[nodiscard]] virtual Store store() const = 0;
    /// The folder for what a repair or an import replaces.
    [[nodiscard]] virtual Path set_aside() const = 0;

    // These change nothing, and work beside a writer.
    [[nodiscard]] virtual Holds holds() const = 0;
    /// These fail with `not_found` unless it holds a save, and with `already_exists` unless one may be made.
    void require_save() const;
    void require_room() const;
    /// The same, and if a claimant would take the place of a new game.
    void require_free() const;
    /// The files and folders, other than its own parts, that claim to be this save: rescue files and conflicted copies.
    [[nodiscard]] virtual std::vector<Path> claimants() const;
    [[nodiscard]] virtual std::shared_ptr<const Records> read() const = 0;
    /// With the least reading.
    [[nodiscard]] virtual Head head() const = 0;
    /// Gives `audit` each copy of the history, and returns what is damaged or belongs to another history.
    [[nodiscard]] virtual std::vector<std::string> check(const Audit& audit) const = 0;

    /// The one writer's lock on a save that exists, or the failure `in_use`. The rest need it, but for `create`.
    [[nodiscard]] virtual Lock lock() const = 0;
    /// Fails as `diverged` if some file holds play that `read` does not give, which writing would destroy.
    [[nodiscard]] virtual std::unique_ptr<Writer> open(Lock lock) const = 0;
    /// If these two are interrupted, the place holds what it held before or all of the new history.
    /// The first makes missing parents and returns the lock; the second returns where it set the old files aside, if it
    /// did.
    virtual Lock create(const Commits& history) const = 0;
    virtual Path replace(const Commits& history, Replaced old_files) const = 0;
    [[nodiscard]] virtual Remains remains() const = 0;
    /// Moves leftovers to the bin, and returns the save that they make there. It needs no lock, and `create` does it
    /// too.
    virtual Path bin_leftovers() const { return {}; }
    /// With all that it had set aside. If it is interrupted, no damaged save is left under the name.
    virtual void remove() const = 0;

    /// As `Disk::try_lock`, for one of its parts.
    [[nodiscard]] Lock try_lock(const Path& part) const;
    /// A folder that does not exist yet, in the bin that this save shares with those beside it.
    [[nodiscard]] Path bin_entry() const;

protected:
    /// `held`, or the failure `in_use` if that is null.
    [[nodiscard]] Lock require_lock(Lock held) const;
    void show_as_export() { subject_.is_export = true; }
    /// Why no save can be made in a place that holds something else, after its name.
    [[nodiscard]] virtual const char* obstacle() const = 0;

private:
    Storage storage_;
    Path root_;
    Subject subject_;
};

/// Runs a check. Damage goes into `problems` under the name of `part`; any other failure is thrown.
void check_part(std::vector<std::string>& problems, const Path& part, const std::function<void()>& check);

/// Throws the failure `displaced`, about one of a save's files.
[[noreturn]] void throw_displaced(const Path& part);

/// The backend that keeps the save at `path`. Where there is none, it is the one that `storage.store` names.
[[nodiscard]] std::unique_ptr<Backend> backend_at(const Path& path, const Storage& storage = {});
/// The free place for a save that is made from `source`. With `Store::standard` it is of the same kind.
[[nodiscard]] std::unique_ptr<Backend> place_for_copy(const Path& source, const Path& path, Store store);
/// What a claimant holds. Nothing if it is something that this build cannot take for a save or a part of one.
[[nodiscard]] std::optional<Remains> remains_of_claimant(const Path& claimant, const Storage& storage);
/// A save, an exported file or a file that holds a save code, read-only. `rules` are for the code: see `decode_code`.
[[nodiscard]] std::unique_ptr<StoredHistory> open_history(const Path& path, const Storage& storage = {},
                                                          const RuleSet* rules = nullptr);
/// The same for the bytes of an export, or the text of a code.
[[nodiscard]] std::unique_ptr<StoredHistory> history_in(std::string_view bytes, const RuleSet* rules = nullptr);
/// Whether what lies there is a file with a save code.
[[nodiscard]] bool holds_code(const Backend& place);

}  // namespace waymark::detail
