#include "store/log/queue.hpp"

#include <string>

namespace waymark::detail {
namespace {

/// Past either of these, the game waits for a disk that works.
constexpr std::size_t crowd_of_events = 32768;
constexpr std::size_t crowd_of_text_bytes = std::size_t{2} << 20U;
/// For the action that crosses the line.
constexpr std::size_t spare_events = 1024;

void make_roomy(TextTable& texts) {
    // A table keeps its memory when it is cleared.
    std::string text(64, ' ');
    for (int i = 0; i < 128; ++i) {
        text.front() = static_cast<char>(i);
        texts.add(text);
    }
    texts.clear();
}

}  // namespace

Queue::Queue() {
    make_roomy(sealed_);
    run_.events.reserve(64);
    detail::make_roomy(run_.texts);
}

void Queue::make_roomy(EventBatch& batch) {
    constexpr std::size_t capacity = crowd_of_events + spare_events;
    // What a long failure made it grow to is given back.
    if (batch.events.capacity() > 2 * capacity || batch.texts.bytes() > 4 * crowd_of_text_bytes) {
        const EventBatch dropped = std::move(batch);
        batch = {};
    }
    batch.clear();
    if (batch.events.capacity() >= capacity) return;
    batch.events.reserve(capacity);
    detail::make_roomy(batch.texts);
}

void Queue::push(const EventBatch& sealed, const EventBatch& open_run) {
    if (sealed.empty() && open_run.empty()) return;
    const std::lock_guard lock(mutex_);
    sealed_.append(sealed);
    run_.clear();
    if (!open_run.empty()) run_.append(open_run);
    changed_ = true;
    if (sealed_.size() >= crowd_of_events || sealed_.texts.bytes() >= crowd_of_text_bytes) crowded_ = true;
}

Status Queue::wait_for_room() {
    std::unique_lock lock(mutex_);
    if (!health_.failure) writer_needed_.notify_one();
    room_made_.wait(lock, [&] { return !crowded_ || health_.failure || stopped_; });
    if (!health_.failure || (sealed_.size() < most_events && sealed_.texts.bytes() < most_text_bytes)) return {};
    return Error{ErrorCode::queue_full,
                 "no more actions can be held until the save is written: " + health_.failure->message};
}

Health Queue::health() const {
    const std::lock_guard lock(mutex_);
    return health_;
}

bool Queue::take(EventBatch& sealed, EventBatch& open_run) {
    make_roomy(sealed);
    {
        const std::lock_guard lock(mutex_);
        if (!std::exchange(changed_, false)) return false;
        std::swap(sealed, sealed_);
        open_run = run_;
        crowded_ = false;
    }
    room_made_.notify_one();
    return true;
}

void Queue::report(const Status& outcome, Seq durable) {
    {
        const std::lock_guard lock(mutex_);
        health_ = {outcome ? std::nullopt : std::optional(outcome.error()), durable};
        failing_ = !outcome;
    }
    room_made_.notify_one();
}

bool Queue::rest(std::chrono::milliseconds pause) {
    std::unique_lock lock(mutex_);
    writer_needed_.wait_for(lock, pause, [&] { return stopped_ || (crowded_ && !health_.failure); });
    return !stopped_;
}

void Queue::stop() {
    {
        const std::lock_guard lock(mutex_);
        stopped_ = true;
    }
    writer_needed_.notify_one();
}

}  // namespace waymark::detail
