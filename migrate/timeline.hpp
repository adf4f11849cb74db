#pragma once

#include <map>
#include <utility>
#include <vector>

#include "events/batch.hpp"

namespace waymark::detail {

/// The rewinds of a history, and so which of its play was abandoned.
class Timeline {
public:
    struct Rewind {
        /// The `rewound` event, and the last of those that restore the target.
        Seq first = 0;
        Seq last = 0;
        Seq target = 0;
    };

    /// Reads `history` up to event `end`.
    [[nodiscard]] static Result<Timeline> of(const EventSource& history, Seq end);
    /// `event` is a `rewound`, and number `seq`.
    [[nodiscard]] static Rewind rewind_at(const Event& event, Seq seq);

    [[nodiscard]] const std::vector<Rewind>& rewinds() const { return rewinds_; }
    /// Whether the event led to the end, and is no part of a rewind.
    [[nodiscard]] bool survives(Seq seq) const;

private:
    std::vector<Rewind> rewinds_;
    /// From the last event of each abandoned stretch to its first.
    std::map<Seq, Seq> abandoned_;
};

/// What a replay has to remember of each moment that a later rewind goes back to, until the last one has.
template <class T>
class RewindTargets {
public:
    explicit RewindTargets(const Timeline& timeline) {
        for (const Timeline::Rewind& rewind : timeline.rewinds()) ++targets_[rewind.target].uses;
        if (!targets_.empty()) next_ = targets_.begin()->first;
    }

    [[nodiscard]] bool is_next(Seq seq) const { return seq >= next_; }
    void remember(T kept) {
        const auto target = targets_.find(next_);
        target->second.kept = std::move(kept);
        next_ = std::next(target) == targets_.end() ? ~Seq{0} : std::next(target)->first;
    }
    /// Nothing if that moment has not been passed.
    [[nodiscard]] std::optional<T> recall(Seq seq) {
        const auto target = targets_.find(seq);
        if (target == targets_.end() || seq >= next_) return std::nullopt;
        if (--target->second.uses > 0) return target->second.kept;
        return std::move(targets_.extract(target).mapped().kept);
    }

private:
    struct Target {
        std::size_t uses = 0;
        std::optional<T> kept{};
    };
    std::map<Seq, Target> targets_;
    Seq next_ = ~Seq{0};
};

}  // namespace waymark::detail
