#pragma once

#include <mutex>
#include <waymark/health.hpp>

#include "store/log/committer.hpp"
#include "store/platform/thread.hpp"

namespace waymark::detail {

/// Drives a committer: from a thread of its own, so that a game's actions only touch memory, or else from the
/// game's calls. It belongs to one thread.
class Journal {
public:
    /// Throws `Failure` if it cannot start its thread.
    Journal(Committer committer, bool with_thread);
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    /// Closes, if that was not done.
    ~Journal();

    /// Call before each action. Fails with `queue_full` if the disk has refused for too long. It waits only if
    /// events come faster than a working disk takes them.
    [[nodiscard]] Status make_room() { return queue_.crowded() ? wait_for_room() : Status(); }
    /// As `Queue::push`. Only the first after a long pause makes a system call, to wake the thread.
    void append(const EventBatch& sealed, const EventBatch& open_run, const RunChanges* changes = nullptr) {
        queue_.push(sealed, open_run, changes);
        if (asleep_.load(std::memory_order_relaxed)) wake();
    }
    /// Returns once everything appended is on disk, or writing it has failed. It commits on the caller's thread, which
    /// saves waking the other and being woken by it.
    [[nodiscard]] Status flush() { return commit(Reach::disk); }
    /// What the thread does several times a second, for a driver that has none.
    [[nodiscard]] Status write_out() { return commit(Reach::system); }
    /// Whether the last commit left nothing waiting for a sync.
    [[nodiscard]] bool is_synced() const;
    [[nodiscard]] Health health() const;
    /// Whether `health()` holds a failure, cheaply enough to ask after every action.
    [[nodiscard]] bool failing() const { return failing_.load(std::memory_order_relaxed); }
    /// Flushes, leaves the save at rest, and releases its lock. If the disk refuses, it fails and stays open, so
    /// that the caller can try again. Any thread may call this and `stop_thread`.
    [[nodiscard]] Status close();
    [[nodiscard]] bool closed() const { return closed_.load(std::memory_order_relaxed); }
    void stop_thread();
    /// Whether this is a child process's copy of its parent's journal, which it must neither use nor destroy.
    [[nodiscard]] bool is_inherited() const { return process_ != process_id(); }

    /// Runs `work` on a committer that has staged all that was appended, written or not. Throws `Failure`.
    void with_everything(const std::function<void(Committer&)>& work);

private:
    Status commit(Reach reach);
    const Queue::Buffer& take();
    Status wait_for_room();
    void keep_committing();
    void sleep(std::unique_lock<std::mutex>& lock);
    void wake();
    Status outlive_thread();

    std::int64_t process_ = process_id();
    Queue queue_;
    /// Whichever thread commits holds this. The committer is gone once the save is closed.
    std::mutex committing_;
    std::optional<Committer> committer_;
    Seq sealed_at_opening_;

    mutable std::mutex mutex_;
    ConditionVariable changed_;
    Health health_;
    std::optional<std::int64_t> sync_due_in_;
    /// The events that commits have taken since the thread last looked.
    std::size_t taken_ = 0;
    /// The thread sets this before its last look at the queue, so an action that this look misses sees it.
    std::atomic<bool> asleep_ = false;
    bool waiting_ = false;
    bool has_thread_;
    std::atomic<bool> failing_ = false;
    std::atomic<bool> closed_ = false;
    std::mutex joining_;
    std::optional<Thread> thread_;
};

}  // namespace waymark::detail
