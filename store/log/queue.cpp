#include "store/log/queue.hpp"

#include <memory>
#include <thread>

namespace waymark::detail {
namespace {

/// Past either of these, the queue is crowded.
constexpr std::size_t crowd_of_events = 32768;
constexpr std::size_t crowd_of_text_bytes = std::size_t{2} << 20U;
/// For the action that crosses the line.
constexpr std::size_t spare_events = 1024;

/// Empties a batch, and gives it the capacity to take `events` without allocating.
void make_roomy(EventBatch& batch, std::size_t events) {
    // What a long failure made it grow to is given back.
    if (batch.events.capacity() > 2 * crowd_of_events || batch.texts.bytes() > 4 * crowd_of_text_bytes) {
        const EventBatch dropped = std::move(batch);
        batch = {};
    }
    batch.clear();
    if (batch.events.capacity() >= events) return;
    batch.events.reserve(events);
    batch.texts.reserve(events, events * 64);
}

void make_roomy(Queue::Buffer& buffer) {
    make_roomy(buffer.sealed, crowd_of_events + spare_events);
    make_roomy(buffer.run, 128);
}

/// Makes `copy` equal to `run` again, text for text. All that allocates comes before any event changes.
void catch_up(EventBatch& copy, const EventBatch& run, const RunChanges& changes) {
    const auto copy_text = [&](TextRef ref) { run.texts[ref].copy(copy.texts.edit(ref), run.texts[ref].size()); };
    while (copy.texts.size() < run.texts.size())
        copy_text(copy.texts.add_blank(run.texts[static_cast<TextRef>(copy.texts.size())].size()));
    if (copy.size() < run.size()) {
        const std::size_t known = copy.size();
        copy.events.insert(copy.events.end(), run.events.begin() + static_cast<std::ptrdiff_t>(known),
                           run.events.end());
        copy.events[known - 1].ends = Boundary::none;
    }
    if (const GameTime now = run.events.front().time; copy.events.front().time != now) {
        for (Event& event : copy.events) event.time = now;
    }
    for (const std::uint32_t place : changes) {
        const Event& changed = copy.events[place] = run.events[place];
        if (changed.name != 0) copy_text(changed.name);
        if (changed.data != 0) copy_text(changed.data);
    }
}

}  // namespace

Queue::Queue() : offered_(&buffers_.front()), spare_(&buffers_.back()) {
    make_roomy(buffers_.front());
    make_roomy(next_run_, 128);
}

void Queue::push(const EventBatch& sealed, const EventBatch& open_run, const RunChanges* changes) {
    if (sealed.empty() && open_run.empty()) return;
    // Handed back even if memory runs out.
    const auto offer = [this](Buffer* filled) { offered_.store(filled, std::memory_order_release); };
    const std::unique_ptr<Buffer, decltype(offer)> buffer(offered_.exchange(nullptr, std::memory_order_acquire), offer);
    if (changes != nullptr && sealed.empty() && !buffer->run.empty()) return catch_up(buffer->run, open_run, *changes);
    if (!open_run.empty()) next_run_ = open_run;
    const std::size_t queued = buffer->sealed.size();
    try {
        buffer->sealed.append(sealed);
    } catch (const std::bad_alloc&) {
        buffer->sealed.events.resize(queued);
        throw;
    }
    pushed_ += sealed.size();
    if (open_run.empty()) {
        buffer->run.clear();
    } else {
        std::swap(buffer->run, next_run_);
    }
    if (buffer->sealed.size() < crowd_of_events && buffer->sealed.texts.bytes() < crowd_of_text_bytes) return;
    full_ = buffer->sealed.size() >= most_events || buffer->sealed.texts.bytes() >= most_text_bytes;
    crowded_ = true;
}

const Queue::Buffer& Queue::take() {
    clearing_spare_ = true;
    make_roomy(*spare_);
    clearing_spare_ = false;
    Buffer* const filled = spare_ == &buffers_.front() ? &buffers_.back() : &buffers_.front();
    for (Buffer* expected = filled; !offered_.compare_exchange_strong(expected, spare_); expected = filled) {
        std::this_thread::yield();
    }
    spare_ = filled;
    crowded_ = false;
    return *filled;
}

bool Queue::requeue_after(std::uint64_t written) {
    Buffer* const later = offered_;
    if (later == nullptr) return false;
    spare_ = later == &buffers_.front() ? &buffers_.back() : &buffers_.front();
    Buffer& earlier = *spare_;
    if (clearing_spare_) std::construct_at(&earlier);
    const std::uint64_t unwritten = pushed_ - written;
    if (unwritten != earlier.sealed.size() + later->sealed.size()) return unwritten == later->sealed.size();
    if (later->empty()) later->run = earlier.run;
    earlier.sealed.append(later->sealed);
    std::swap(earlier.sealed, later->sealed);
    return true;
}

}  // namespace waymark::detail
