#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <waymark/health.hpp>

#include "events/batch.hpp"

namespace waymark::detail {

/// The events that a game has recorded and no commit has taken yet, and how committing is going.
/// All that the game's thread shares with the writer's is here.
class Queue {
public:
    /// Past either of these while the disk refuses, actions are refused.
    static constexpr std::size_t most_events = 1'000'000;
    static constexpr std::size_t most_text_bytes = std::size_t{64} << 20U;

    Queue();
    /// Gives a batch the capacity that lets it change places with the queue's without later allocations.
    static void make_roomy(EventBatch& batch);

    // For the game.
    void push(const EventBatch& sealed, const EventBatch& open_run);
    [[nodiscard]] Status make_room() { return crowded_.load(std::memory_order_relaxed) ? wait_for_room() : Status(); }
    [[nodiscard]] Health health() const;
    [[nodiscard]] bool failing() const { return failing_.load(std::memory_order_relaxed); }

    // For whoever commits.
    /// Replaces both with what has been pushed. If nothing has, it only empties `sealed`, and returns false.
    bool take(EventBatch& sealed, EventBatch& open_run);
    void report(const Status& outcome, Seq durable);
    /// Returns after `pause`, or sooner if the game is waiting for room. False once `stop` has been called.
    bool rest(std::chrono::milliseconds pause);
    void stop();

private:
    Status wait_for_room();

    mutable std::mutex mutex_;
    std::condition_variable writer_needed_;
    std::condition_variable room_made_;
    EventBatch sealed_;
    EventBatch run_;
    bool changed_ = false;
    bool stopped_ = false;
    Health health_;
    std::atomic<bool> crowded_ = false;
    std::atomic<bool> failing_ = false;
};

}  // namespace waymark::detail
