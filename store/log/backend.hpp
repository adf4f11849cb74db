#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "store/log/packer.hpp"
#include "store/log/stored_history.hpp"

/// All that the log, the session and recovery know of how a save is stored. Everything throws `Failure`. Those of
/// reading and writing are bare causes, for `Subject::explain`.
namespace waymark::detail {

/// Puts commits into a save, and holds its lock. It touches no file before the first commit.
/// After a `Failure`, the same call may be made again.
class Writer {
public:
    virtual ~Writer() = default;
    /// What is on disk. Drop it before the next call.
    [[nodiscard]] virtual std::shared_ptr<const Records> records() const = 0;
    /// Whether the save is as `close` leaves it.
    [[nodiscard]] virtual bool at_rest() const = 0;
    /// Atomic, and on disk when it returns.
    virtual void write(const Commit& commit) = 0;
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
    std::optional<Head> vouched;
    /// Whether anything but the log itself says where the history ended.
    bool end_known = false;
};

enum class Replaced { set_aside, removed };

/// The place of one save, which need not exist.
class Backend {
public:
    enum class Holds {
        nothing,  ///< At most the remains of a creation that never finished.
        save,     ///< In whatever condition.
        other,
    };

    Backend(const Path& path, const Storage& storage);
    virtual ~Backend() = default;

    [[nodiscard]] const Storage& storage() const { return storage_; }
    [[nodiscard]] Disk& disk() const { return *storage_.disk; }
    [[nodiscard]] const Subject& subject() const { return subject_; }
    [[nodiscard]] const Path& root() const { return root_; }
    /// The folder for what a repair or an import replaces.
    [[nodiscard]] virtual Path set_aside() const = 0;

    // These change nothing, and work beside a writer.
    [[nodiscard]] virtual Holds holds() const = 0;
    /// These fail with `not_found` unless it holds a save, and with `already_exists` unless it holds nothing.
    void require_save() const;
    void require_room() const;
    [[nodiscard]] virtual std::shared_ptr<const Records> read() const = 0;
    /// With the least reading.
    [[nodiscard]] virtual Head head() const = 0;
    /// Gives `audit` each copy of the history, and returns what is damaged.
    [[nodiscard]] virtual std::vector<std::string> check(const Audit& audit) const = 0;

    /// The one writer's lock on a save that exists, or the failure `in_use`. The rest need it, but for `create`.
    [[nodiscard]] virtual Lock lock() const = 0;
    [[nodiscard]] virtual std::unique_ptr<Writer> open(Lock lock) const = 0;
    /// If these two are interrupted, the place holds what it held before or all of the new history.
    /// The first makes missing parents and returns the lock; the second returns where it set the old files aside.
    virtual Lock create(const Commits& history) const = 0;
    virtual Path replace(const Commits& history, Replaced old_files) const = 0;
    /// Each may be another history, so they are never mixed. The likeliest is first.
    [[nodiscard]] virtual std::vector<Remains> remains() const = 0;

protected:
    /// `held`, or the failure `in_use` if that is null.
    [[nodiscard]] Lock require_lock(Lock held) const;

private:
    Storage storage_;
    Path root_;
    Subject subject_;
};

/// Runs a check. Damage goes into `problems` under the name of `part`; any other failure is thrown.
void check_part(std::vector<std::string>& problems, const Path& part, const std::function<void()>& check);

/// The backend that keeps the save at `path`, or would.
[[nodiscard]] std::unique_ptr<Backend> backend_at(const Path& path, const Storage& storage = {});
/// A save or an exported file, read-only.
[[nodiscard]] std::unique_ptr<StoredHistory> open_history(const Path& path, const Storage& storage = {});

}  // namespace waymark::detail
