#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <waymark/health.hpp>

#include "events/batch.hpp"

namespace waymark::detail {

/// The events that a game has recorded and no commit has taken yet, and how committing is going.
/// All that the game's thread shares with the writer's is here. Pushing takes no lock, so a frame never waits for a
/// writer that the system has put to sleep.
class Queue {
public:
    /// Past either of these while the disk refuses, actions are refused.
    static constexpr std::size_t most_events = 1'000'000;
    static constexpr std::size_t most_text_bytes = std::size_t{64} << 20U;

    struct Buffer {
        EventBatch sealed;
        /// The open run that follows those.
        EventBatch run;

        [[nodiscard]] bool empty() const { return sealed.empty() && run.empty(); }
    };

    Queue();

    // For the game.
    void push(const EventBatch& sealed, const EventBatch& open_run);
    [[nodiscard]] Status make_room() { return crowded_.load(std::memory_order_relaxed) ? wait_for_room() : Status(); }
    [[nodiscard]] Health health() const;
    [[nodiscard]] bool failing() const { return failing_.load(std::memory_order_relaxed); }

    // For whoever commits.
    /// What has been pushed since the last call, valid until the next.
    [[nodiscard]] const Buffer& take();
    void report(const Status& outcome, Seq durable);
    /// Returns after `pause`, or sooner if the game is waiting for room. False once `stop` has been called.
    bool rest(std::chrono::milliseconds pause);
    void stop();

private:
    Status wait_for_room();

    std::array<Buffer, 2> buffers_;
    /// The tray that the game fills, or null while it is doing so. The other, `spare_`, is the committer's.
    std::atomic<Buffer*> offered_;
    Buffer* spare_;
    std::atomic<bool> crowded_ = false;
    std::atomic<bool> failing_ = false;
    /// The game's alone: whether its last push reached a limit.
    bool full_ = false;

    mutable std::mutex mutex_;
    std::condition_variable writer_needed_;
    std::condition_variable room_made_;
    bool stopped_ = false;
    Health health_;
};

}  // namespace waymark::detail
