#include "store/session/journal.hpp"

#include <system_error>

#include "projections/text/node.hpp"
#include "store/session/open_journals.hpp"

namespace waymark::detail {
namespace {

using namespace std::chrono_literals;

// During play the thread polls, because waking it would cost the game a system call.
constexpr int idle_polls_before_sleep = 10;
constexpr auto usual_pause = 190ms;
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
      sealed_at_opening_(committer_->sealed_at_opening()),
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

Status Journal::commit(Reach reach) {
    if (Status outlived = outlive_thread(); !outlived) return outlived;
    const std::lock_guard turn(committing_);
    if (!committer_) return {};
    Status outcome;
    try {
        outcome = guarded([&] { committer_->commit([this]() -> const Queue::Buffer& { return take(); }, reach); });
    } catch (const std::exception& surprise) {  // On the journal's thread it would end the game.
        outcome = Error{ErrorCode::io, std::string("the save could not be written: ") + surprise.what()};
    }
    Health now = health_of(*committer_, outcome);
    const auto sync_due_in = committer_->sync_due_in();
    if (reach == Reach::rest && outcome) {
        committer_.reset();
        closed_ = true;
    }
    outcome = now.failure ? *now.failure : Status();
    {
        const std::lock_guard lock(mutex_);
        health_ = std::move(now);
        sync_due_in_ = sync_due_in;
        failing_ = !outcome;
        if (!outcome && health_.rescue.empty()) asleep_ = false;
    }
    if (!outcome) changed_.notify_all();
    return outcome;
}

void Journal::with_everything(const std::function<void(Committer&)>& work) {
    (void)outlive_thread();
    const std::lock_guard turn(committing_);
    if (!committer_) throw_error(ErrorCode::closed, "the save is closed");
    committer_->stage([this]() -> const Queue::Buffer& { return take(); });
    work(*committer_);
}

const Queue::Buffer& Journal::take() {
    const std::lock_guard lock(mutex_);
    const Queue::Buffer& taken = queue_.take();
    taken_ += taken.sealed.size() + (taken.run.empty() ? 0 : 1);
    if (waiting_) changed_.notify_all();
    return taken;
}

Status Journal::wait_for_room() {
    (void)outlive_thread();
    std::unique_lock lock(mutex_);
    if (!has_thread_ && (!failing() || queue_.full())) {
        lock.unlock();
        (void)flush();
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
    int idle_polls = 0;
    for (auto pause = usual_pause;;) {
        std::unique_lock lock(mutex_);
        if (asleep_) sleep(lock);
        changed_.wait_for(lock, pause, [&] { return !has_thread_ || (queue_.crowded() && !health_.failure); });
        if (!has_thread_) return;
        asleep_ = idle_polls >= idle_polls_before_sleep;
        lock.unlock();
        const bool had_memory = guarded([&] { (void)write_out(); }).ok();
        lock.lock();
        const bool failed = !had_memory || (health_.failure && health_.rescue.empty());
        const std::size_t taken = std::exchange(taken_, 0);
        idle_polls = failed || taken > 0 ? 0 : idle_polls + 1;
        if (idle_polls == 0) asleep_ = false;
        pause = failed ? pause_after_failure : taken >= events_of_a_rush ? pause_in_a_rush : usual_pause;
    }
}

void Journal::sleep(std::unique_lock<std::mutex>& lock) {
    const auto is_woken = [&] { return !asleep_ || !has_thread_; };
    if (sync_due_in_) {
        changed_.wait_for(lock, std::min<std::chrono::milliseconds>(*sync_due_in_ * 1ms, 1h), is_woken);
    } else {
        changed_.wait(lock, is_woken);
    }
}

void Journal::wake() {
    if (other_threads_are_dead()) return;
    {
        const std::lock_guard lock(mutex_);
        asleep_ = false;
    }
    changed_.notify_all();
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
    asleep_ = false;
    if (!was_committing || !committer_) return {};
    auto successor = guarded([&] { return committer_->successor(); });
    std::construct_at(&committer_);
    if (successor && queue_.requeue_after(successor->sealed_at_opening() - sealed_at_opening_)) {
        committer_.emplace(std::move(*successor));
        return {};
    }
    closed_ = true;
    return Error{ErrorCode::io, "the program ended while the save was being written"};
}

bool Journal::is_synced() const {
    const std::lock_guard lock(mutex_);
    return !sync_due_in_;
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
    Status outcome = commit(Reach::rest);
    if (closed()) stop_thread();
    return outcome;
}

}  // namespace waymark::detail
