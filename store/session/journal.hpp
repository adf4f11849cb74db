#pragma once

#include <condition_variable>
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
    void append(const EventBatch& sealed, const EventBatch& open_run) { queue_.push(sealed, open_run); }
    /// Returns once everything appended is on disk, or writing it has failed. It commits on the caller's thread, which
    /// saves waking the other and being woken by it.
    [[nodiscard]] Status flush() { return commit(false); }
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
    void with_everything(const std::function<void(const Committer&)>& work);

private:
    Status commit(bool closing);
    const Queue::Buffer& take();
    Status wait_for_room();
    void keep_committing();
    Status outlive_thread();

    std::int64_t process_ = process_id();
    Queue queue_;
    /// Whichever thread commits holds this. The committer is gone once the save is closed.
    std::mutex committing_;
    std::optional<Committer> committer_;
    Seq sealed_at_opening_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Health health_;
    bool waiting_ = false;
    bool has_thread_;
    std::atomic<bool> failing_ = false;
    std::atomic<bool> closed_ = false;
    std::mutex joining_;
    std::optional<Thread> thread_;
};

}  // namespace waymark::detail
