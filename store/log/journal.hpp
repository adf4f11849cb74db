#pragma once

#include <filesystem>
#include <memory>
#include <waymark/health.hpp>

#include "events/batch.hpp"
#include "projections/state/state.hpp"
#include "store/log/queue.hpp"

namespace waymark::detail {

struct Storage;

/// The one writer of a save folder. It belongs to one thread, and owns the thread that commits.
class Journal {
public:
    /// What a save holds. The state includes the open run.
    struct Contents {
        State state;
        EventBatch open_run;
    };

    /// Takes the save's lock and checks it, changing nothing: a save that is then turned down keeps its bytes.
    /// Where no save is (no folder, or an empty one) it succeeds, and `exists()` is false.
    [[nodiscard]] static Result<std::unique_ptr<Journal>> open(const std::filesystem::path& folder);
    [[nodiscard]] static Result<std::unique_ptr<Journal>> open(const std::filesystem::path& folder,
                                                               const Storage& storage);
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    /// Closes, if that was not done.
    ~Journal();

    /// These three are for use before `start`.
    [[nodiscard]] bool exists() const;
    [[nodiscard]] const Contents& contents() const;
    [[nodiscard]] const EventSource& history() const;

    /// Begins writing, with `first` (which may be empty for a save that exists) as one atomic append.
    /// A new save is on disk whole when this succeeds, and absent otherwise. For a save that exists, a disk that
    /// refuses is no failure here: it shows in `health()`.
    [[nodiscard]] Status start(const EventBatch& first, const EventBatch& open_run);

    /// Call before each action. Fails with `queue_full` if the disk has refused for too long. It waits only if
    /// events come faster than a working disk takes them.
    [[nodiscard]] Status make_room() { return queue_.make_room(); }
    /// Queues whole actions, and replaces the open run that follows them. No allocation or system call when steady.
    void append(const EventBatch& sealed, const EventBatch& open_run) { queue_.push(sealed, open_run); }
    /// Returns once everything appended is on disk, or writing it has failed.
    [[nodiscard]] Status flush();
    [[nodiscard]] Health health() const;
    /// Whether `health()` holds a failure, cheaply enough to ask after every action.
    [[nodiscard]] bool failing() const { return queue_.failing(); }
    /// Flushes, completes the second copy, and releases the lock. If the disk refuses, it fails and stays open, so
    /// that the caller can try again.
    [[nodiscard]] Status close();

private:
    struct Parts;
    explicit Journal(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
    Queue& queue_;
};

}  // namespace waymark::detail
