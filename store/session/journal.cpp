#include "store/session/journal.hpp"

#include <system_error>

#include "projections/text/node.hpp"
#include "store/session/open_journals.hpp"

namespace waymark::detail {
namespace {

using namespace std::chrono_literals;

// The thread polls, because waking it would cost the game a system call.
constexpr auto usual_pause = 100ms;
constexpr auto pause_in_a_rush = 1ms;
constexpr auto pause_after_failure = 400ms;
constexpr std::size_t events_of_a_rush = 2048;

/// `written` is the outcome of the last commit.
Health health_of(const Committer& committer, const Status& written) {
    if (!committer.displacement())
        return {written ? std::nullopt : std::optional(written.error()), committer.durable()};
    const Path& rescue = committer.rescue_file();
    Error failure = *committer.displacement();
    failure.message +=
        written ? ". All play is kept in " + in_quotes(utf8_of(rescue)) + ", which can be opened or imported"
                : ". Play is held in memory, since no rescue file can be written: " + written.error().message;
    return {std::move(failure), rescue.empty() ? 0 : committer.durable(), rescue};
}

}  // namespace

Journal::Journal(Committer committer, bool with_thread)
    : committer_(std::move(committer)),
      sealed_at_opening_(committer_->durably_sealed()),
      health_{.durable = committer_->durable()},
      has_thread_(with_thread) {
    enrol(*this);
    try {
        if (with_thread) thread_.emplace([this] { keep_committing(); });
    } catch (const std::system_error& refusal) {
        withdraw(*this);
        throw_error(ErrorCode::io, std::string("cannot start the thread that writes the save: ") + refusal.what());
    }
}

Journal::~Journal() {
    withdraw(*this);
    (void)guarded([&] { (void)close(); });
    stop_thread();
}

Status Journal::commit(bool closing) {
    if (Status outlived = outlive_thread(); !outlived) return outlived;
    const std::lock_guard turn(committing_);
    if (!committer_) return {};
    Status outcome;
    try {
        outcome = guarded([&] { committer_->commit([this]() -> const Queue::Buffer& { return take(); }, closing); });
    } catch (const std::exception& surprise) {  // On the journal's thread it would end the game.
        outcome = Error{ErrorCode::io, std::string("the save could not be written: ") + surprise.what()};
    }
    Health now = health_of(*committer_, outcome);
    if (closing && outcome) {
        committer_.reset();
        closed_ = true;
    }
    outcome = now.failure ? *now.failure : Status();
    {
        const std::lock_guard lock(mutex_);
        health_ = std::move(now);
        failing_ = !outcome;
    }
    if (!outcome) changed_.notify_all();
    return outcome;
}

void Journal::with_everything(const std::function<void(const Committer&)>& work) {
    (void)outlive_thread();
    const std::lock_guard turn(committing_);
    if (!committer_) throw_error(ErrorCode::closed, "the save is closed");
    committer_->stage([this]() -> const Queue::Buffer& { return take(); });
    work(*committer_);
}

const Queue::Buffer& Journal::take() {
    const std::lock_guard lock(mutex_);
    const Queue::Buffer& taken = queue_.take();
    if (waiting_) changed_.notify_all();
    return taken;
}

Status Journal::wait_for_room() {
    (void)outlive_thread();
    std::unique_lock lock(mutex_);
    if (!has_thread_ && (!failing() || queue_.full())) {
        lock.unlock();
        (void)commit(false);
        lock.lock();
    }
    if (!health_.failure) changed_.notify_all();
    waiting_ = true;
    changed_.wait(lock, [&] { return !queue_.crowded() || health_.failure || !has_thread_; });
    waiting_ = false;
    if (!health_.failure || !queue_.full()) return {};
    return Error{ErrorCode::queue_full,
                 "no more actions can be held until the save is written: " + health_.failure->message};
}

void Journal::keep_committing() {
    for (auto pause = usual_pause;;) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, pause, [&] { return !has_thread_ || (queue_.crowded() && !health_.failure); });
        if (!has_thread_) return;
        const Seq before = health_.durable;
        lock.unlock();
        const bool had_memory = guarded([&] { (void)commit(false); }).ok();
        lock.lock();
        if (!had_memory || (health_.failure && health_.rescue.empty())) {
            pause = pause_after_failure;
        } else {
            pause = health_.durable - before >= events_of_a_rush ? pause_in_a_rush : usual_pause;
        }
    }
}

/// A thread that was killed may hold the locks, and have left the committer half changed. Neither is touched again.
Status Journal::outlive_thread() {
    if (!other_threads_are_dead() || !thread_) return {};
    const bool was_committing = !committing_.try_lock();
    std::construct_at(&committing_);
    std::construct_at(&mutex_);
    std::construct_at(&changed_);
    std::construct_at(&thread_);
    has_thread_ = false;
    if (!was_committing || !committer_) return {};
    auto successor = guarded([&] { return committer_->successor(); });
    std::construct_at(&committer_);
    if (successor && queue_.requeue_after(successor->durably_sealed() - sealed_at_opening_)) {
        committer_.emplace(std::move(*successor));
        return {};
    }
    closed_ = true;
    return Error{ErrorCode::io, "the program ended while the save was being written"};
}

Health Journal::health() const {
    if (other_threads_are_dead()) return health_;
    const std::lock_guard lock(mutex_);
    return health_;
}

void Journal::stop_thread() {
    (void)outlive_thread();
    {
        const std::lock_guard lock(mutex_);
        has_thread_ = false;
    }
    changed_.notify_all();
    const std::lock_guard lock(joining_);
    if (thread_) thread_->join();
    thread_.reset();
}

Status Journal::close() {
    Status outcome = commit(true);
    if (closed()) stop_thread();
    return outcome;
}

}  // namespace waymark::detail
