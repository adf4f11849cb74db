#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>
#include <waymark/amount.hpp>

namespace waymark::replay {

/// The number of something that the page shows and that changes from event to event.
using Track = std::size_t;

/// An amount, or else JSON that is neither a string nor a number, or else nothing.
struct TrackValue {
    std::optional<Amount> amount{};
    std::string json{};
    bool operator==(const TrackValue&) const = default;
};

using TrackChanges = std::vector<std::pair<Track, TrackValue>>;

/// The present value of every track, and which have changed.
class Tracks {
public:
    /// Returns the first of `count` new tracks.
    Track add(std::size_t count = 1) {
        values_.resize(values_.size() + count);
        is_changed_.resize(values_.size());
        return values_.size() - count;
    }

    void set(Track track, TrackValue value) {
        if (values_[track] == value) return;
        values_[track] = std::move(value);
        if (std::exchange(is_changed_[track], 1) == 0) changed_.push_back(track);
    }

    [[nodiscard]] const std::vector<TrackValue>& values() const { return values_; }

    /// Those since the last call.
    [[nodiscard]] TrackChanges take_changes() {
        TrackChanges changes;
        changes.reserve(changed_.size());
        for (const Track track : changed_) {
            changes.emplace_back(track, values_[track]);
            is_changed_[track] = 0;
        }
        changed_.clear();
        return changes;
    }

private:
    std::vector<TrackValue> values_;
    std::vector<std::uint8_t> is_changed_;
    std::vector<Track> changed_;
};

}  // namespace waymark::replay
