#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "store/log/backend.hpp"
#include "store/log/queue.hpp"
#include "store/log/trim.hpp"

namespace waymark::detail {

/// How far a commit goes. Each includes the one before it.
enum class Reach {
    system,  ///< Synced only if it is due: at once for an ordinary action, and now and then for merged calls.
    disk,
    rest,  ///< The save is left as after a clean close.
};

/// Turns queued events into commits of one save. It has no thread and never waits for one: whoever drives it
/// calls it one call at a time. Everything throws `Failure`.
class Committer {
public:
    /// Gives what has been queued since it was last called. That must stay valid until the next call.
    using Take = std::function<const Queue::Buffer&()>;

    /// Checks the save that `lock` is on, changing nothing: one that is then turned down keeps its bytes.
    Committer(const Backend& save, Lock lock);

    /// With all that has been staged. Drop it before the next commit.
    [[nodiscard]] StoredHistory history() const { return StoredHistory(records(), subject_); }
    [[nodiscard]] Seq durable() const { return durable_; }
    [[nodiscard]] bool has_damage() const { return writer_->has_damage(); }
    /// Whether it was closed cleanly, if nothing has been written since.
    [[nodiscard]] bool at_rest() const { return writer_->at_rest(); }
    [[nodiscard]] Path cut_off() const { return writer_->cut_off(); }
    /// The sealed events that the save had when this was made.
    [[nodiscard]] Seq sealed_at_opening() const { return sealed_at_opening_; }
    /// In how many milliseconds a sync is due. Nothing if all is synced.
    [[nodiscard]] std::optional<std::int64_t> sync_due_in() const;
    /// The state after all that has been staged, and the open run that it includes.
    [[nodiscard]] State state() const;
    [[nodiscard]] const EventBatch& open_run() const { return run_; }
    /// The state before that run.
    [[nodiscard]] const State& sealed_state() const { return packer_->state(); }

    /// Makes the first commit as quick as later ones. If the disk refuses, that commit tries again.
    void prepare();
    /// Packs what is queued, and writes nothing.
    void stage(const Take& take, bool closing = false);
    /// Writes what is staged, then what is queued.
    /// Files that another program has replaced by the same history, or an earlier part of it, are written afresh.
    /// If the save is displaced in any other way, this writes to a rescue file, and fails only if that does.
    /// With a `history_limit`, it trims too, unless it is a flush that a writer thread can leave that to.
    void commit(const Take& take, Reach reach);
    /// Notes that a copy has been made of all that is staged.
    void mark() { packer_->mark_end(run_); }
    /// Syncs what is staged, and replaces the history by what `trimmed_to` gives. Returns its sizes before and after.
    std::pair<std::uint64_t, std::uint64_t> trim(std::uint64_t limit, Overflow overflow = Overflow::refuse);

    /// Another, under this one's lock, that goes on from what is on disk. This one may have been stopped anywhere.
    [[nodiscard]] Committer successor() const;

    [[nodiscard]] const Path& root() const { return root_; }
    [[nodiscard]] const Storage& storage() const { return storage_; }
    /// Why the save itself is no longer written, if it is not.
    [[nodiscard]] const std::optional<Error>& displacement() const { return displacement_; }
    /// Empty until there is one.
    [[nodiscard]] const Path& rescue_file() const { return rescue_file_; }

private:
    [[nodiscard]] std::shared_ptr<const Records> records() const;
    void resume();
    void keep_locked(const Backend& save);
    [[nodiscard]] std::shared_ptr<const Backend> place() const { return place_ ? place_ : backend_at(root_, storage_); }
    void reopen();
    void keep_to_limit();
    void pack_taken(bool closing);
    void write(const Take& take, Reach reach);
    void write_staged(bool sync);
    void forget_staged();
    [[nodiscard]] bool take_place_back();
    void move_to_rescue_file();

    Subject subject_;
    Path root_;
    Storage storage_;
    /// For trimming as the game goes. A browser's slot can be found by its path only during some calls.
    std::shared_ptr<const Backend> place_;
    Lock lock_;
    /// What the lock is on.
    std::optional<FileId> locked_;
    /// Gone while a trimmed history is put in place, and until that has been opened.
    std::unique_ptr<Writer> writer_;
    /// Gone after a failure in packing, until it is made again from the history.
    std::optional<Packer> packer_;
    EventBatch run_;
    /// Those that a packer which is gone had not stored yet.
    std::vector<SyncMark> pending_marks_;
    /// Only with a `history_limit`: the size so far, and what it must pass before trimming is tried again.
    std::optional<HistorySize> size_;
    std::uint64_t next_trim_ = 0;
    /// Taken from the queue, and not yet packed.
    const Queue::Buffer* taken_ = nullptr;
    /// Packed and not yet synced. The system has the first `written_`.
    std::vector<Commit> staged_;
    std::size_t written_ = 0;
    std::size_t staged_bytes_ = 0;
    /// By the wall clock: when the first of them was packed.
    std::int64_t staged_at_ = 0;
    bool has_ordinary_action_ = false;
    bool write_failed_ = false;
    Seq durable_ = 0;
    Seq sealed_at_opening_ = 0;
    std::optional<Error> displacement_;
    bool needs_rescue_ = false;
    Path rescue_file_;
};

}  // namespace waymark::detail
