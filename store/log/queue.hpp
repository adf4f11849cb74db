#pragma once

#include <array>
#include <atomic>

#include "projections/play/open_run.hpp"

namespace waymark::detail {

/// The events that a game has recorded and no commit has taken yet. One thread may push while another takes.
/// Pushing takes no lock, so a frame never waits for a writer that the system has put to sleep.
class Queue {
public:
    /// Past either of these the queue is full.
    static constexpr std::size_t most_events = 1'000'000;
    static constexpr std::size_t most_text_bytes = std::size_t{64} << 20U;

    struct Buffer {
        EventBatch sealed;
        /// The open run that follows those.
        EventBatch run;

        [[nodiscard]] bool empty() const { return sealed.empty() && run.empty(); }
    };

    Queue();

    /// Queues whole actions, and replaces the open run that follows them. No allocation or system call when steady.
    /// If memory runs out, it has changed nothing. `changes` says that, unless `sealed` has events, this run is the one
    /// last pushed but for the calls that made those changes, and spares copying the rest of it.
    void push(const EventBatch& sealed, const EventBatch& open_run, const RunChanges* changes = nullptr);
    /// Whether pushing more would have to allocate.
    [[nodiscard]] bool crowded() const { return crowded_.load(std::memory_order_relaxed); }
    /// Only for the thread that pushes.
    [[nodiscard]] bool full() const { return crowded() && full_; }
    /// What has been pushed since the last call, valid until the next.
    [[nodiscard]] const Buffer& take();
    /// For when the other thread has died, anywhere in a call, with only the first `written` sealed events on disk.
    /// Queues the rest again. False if it no longer has them all.
    [[nodiscard]] bool requeue_after(std::uint64_t written);

private:
    std::array<Buffer, 2> buffers_;
    /// The buffer that the game fills, or null while it is doing so. The other, `spare_`, is the committer's.
    std::atomic<Buffer*> offered_;
    Buffer* spare_;
    std::atomic<bool> clearing_spare_ = false;
    std::uint64_t pushed_ = 0;
    std::atomic<bool> crowded_ = false;
    bool full_ = false;
    EventBatch next_run_;
};

}  // namespace waymark::detail
