#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include "store/platform/disk.hpp"

namespace waymark::detail {

/// Knows the locks of one open save, so that the save can be closed, changed and opened again without letting go.
class LockKeeper {
public:
    /// As `Disk::try_lock`. While it is holding, a lock that it has is given again.
    [[nodiscard]] Lock try_lock(Disk& disk, const Path& path) {
        const std::scoped_lock turn(mutex_);
        std::erase_if(known_, [](const Known& one) { return one.lock.expired(); });
        if (is_holding_) {
            const auto found = std::ranges::find(known_, disk.identity(path), &Known::file);
            if (found != known_.end() && found->held) return found->held;
        }
        Lock lock = disk.try_lock(path);
        if (const auto file = lock ? disk.identity(path) : std::nullopt)
            known_.push_back({file, lock, is_holding_ ? lock : nullptr});
        return lock;
    }

    /// Until the result is dropped, no lock that it has or takes is given up.
    [[nodiscard]] std::shared_ptr<void> hold() {
        set_holding(true);
        return {this, [](LockKeeper* keeper) { keeper->set_holding(false); }};
    }

private:
    struct Known {
        std::optional<FileId> file;
        std::weak_ptr<void> lock;
        Lock held;
    };

    void set_holding(bool is_holding) {
        const std::scoped_lock turn(mutex_);
        is_holding_ = is_holding;
        for (Known& one : known_) one.held = is_holding ? one.lock.lock() : nullptr;
    }

    /// The writer's thread locks a file that a sync client has put in the save's place.
    std::mutex mutex_;
    std::vector<Known> known_;
    bool is_holding_ = false;
};

}  // namespace waymark::detail
