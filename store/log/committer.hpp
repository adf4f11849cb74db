#pragma once

#include <memory>
#include <optional>

#include "store/log/backend.hpp"
#include "store/log/queue.hpp"

namespace waymark::detail {

/// Turns queued events into commits of one save. It has no thread and never waits for one: whoever drives it
/// calls it one call at a time. Everything throws `Failure`.
class Committer {
public:
    /// Checks the save that `lock` is on, changing nothing: one that is then turned down keeps its bytes.
    Committer(const Backend& save, Lock lock);

    /// What is on disk. Drop it before the next commit.
    [[nodiscard]] StoredHistory history() const { return StoredHistory(writer_->records(), subject_); }
    [[nodiscard]] Seq durable() const { return writer_->records()->head().last.seq; }
    /// The state after all that has been taken from the queue, and the open run that it includes.
    [[nodiscard]] State state() const;
    [[nodiscard]] const EventBatch& open_run() const { return run_; }

    /// Writes what an earlier call failed to write, then what `take` takes from the queue.
    /// `closing` also leaves the save at rest.
    void commit(const std::function<const Queue::Buffer&()>& take, bool closing);

private:
    void resume();
    void stage(const EventBatch& sealed, bool closing);
    void write_staged();

    Subject subject_;
    Storage storage_;
    std::unique_ptr<Writer> writer_;
    std::optional<Packer> packer_;
    EventBatch run_;
    std::optional<Commit> staged_;
    /// The packer turned events down, so none that follow them can be written either.
    std::optional<Error> fatal_error_;
};

}  // namespace waymark::detail
