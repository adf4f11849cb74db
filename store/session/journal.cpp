#include "store/session/journal.hpp"

#include <system_error>

namespace waymark::detail {
namespace {

using namespace std::chrono_literals;

// The thread polls, because waking it would cost the game a system call.
constexpr auto usual_pause = 100ms;
constexpr auto pause_in_a_rush = 1ms;
constexpr auto pause_after_failure = 400ms;
constexpr std::size_t events_of_a_rush = 2048;

}  // namespace

Journal::Journal(Committer committer, bool with_thread)
    : committer_(std::move(committer)), health_{.durable = committer_->durable()} {
    try {
        if (with_thread) thread_ = std::thread([this] { keep_committing(); });
    } catch (const std::system_error& refusal) {
        throw_error(ErrorCode::io, std::string("cannot start the thread that writes the save: ") + refusal.what());
    }
}

Journal::~Journal() {
    (void)close();
    stop();
}

Status Journal::commit(bool closing) {
    const std::lock_guard turn(committing_);
    if (!committer_) return Error{ErrorCode::closed, "the save is closed"};
    Status outcome;
    try {
        outcome = guarded([&] { committer_->commit([this]() -> const Queue::Buffer& { return take(); }, closing); });
    } catch (const std::exception& surprise) {  // On the journal's thread it would end the game.
        outcome = Error{ErrorCode::io, std::string("the save could not be written: ") + surprise.what()};
    }
    {
        const std::lock_guard lock(mutex_);
        health_ = {outcome ? std::nullopt : std::optional(outcome.error()), committer_->durable()};
        failing_ = !outcome;
    }
    if (!outcome) changed_.notify_all();
    if (closing && outcome) committer_.reset();
    return outcome;
}

const Queue::Buffer& Journal::take() {
    const std::lock_guard lock(mutex_);
    const Queue::Buffer& taken = queue_.take();
    if (waiting_) changed_.notify_all();
    return taken;
}

Status Journal::wait_for_room() {
    if (!thread_.joinable() && (!failing() || queue_.full())) (void)commit(false);
    std::unique_lock lock(mutex_);
    if (!health_.failure) changed_.notify_all();
    waiting_ = true;
    changed_.wait(lock, [&] { return !queue_.crowded() || health_.failure || stopped_; });
    waiting_ = false;
    if (!health_.failure || !queue_.full()) return {};
    return Error{ErrorCode::queue_full,
                 "no more actions can be held until the save is written: " + health_.failure->message};
}

void Journal::keep_committing() {
    for (auto pause = usual_pause;;) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, pause, [&] { return stopped_ || (queue_.crowded() && !health_.failure); });
        if (stopped_) return;
        const Seq before = health_.durable;
        lock.unlock();
        if (!commit(false)) {
            pause = pause_after_failure;
        } else {
            pause = health().durable - before >= events_of_a_rush ? pause_in_a_rush : usual_pause;
        }
    }
}

Health Journal::health() const {
    const std::lock_guard lock(mutex_);
    return health_;
}

void Journal::stop() {
    {
        const std::lock_guard lock(mutex_);
        stopped_ = true;
    }
    changed_.notify_all();
    if (thread_.joinable()) thread_.join();
}

Status Journal::close() {
    Status outcome = stopped_ ? Status() : commit(true);
    if (outcome) stop();
    return outcome;
}

}  // namespace waymark::detail
