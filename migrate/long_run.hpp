#pragma once

#include <functional>
#include <span>
#include <vector>

#include "events/batch.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// A run of merged calls that went on past the end of a second. Only its ends are recorded, and its numbers are taken
/// to have risen steadily between them.
class LongRun {
public:
    /// `rest` starts with the run, and `state` is the one before it, at the run's time.
    LongRun(State& state, std::span<const Event> rest, const TextTable& texts, GameTime last_action);

    /// The ends of the seconds inside it are `first_stop`, and so on while they are before `end`.
    [[nodiscard]] GameTime first_stop() const;
    [[nodiscard]] GameTime end() const { return end_; }
    /// Gives the state the run's numbers at `time` while `look` runs. That gets the events which did it.
    void look_at(GameTime time, const std::function<void(std::span<const Event>)>& look) const;

private:
    struct Rise {
        Kind kind;
        Ordinal subject;
        Amount size;
    };

    State& state_;
    GameTime start_;
    GameTime end_;
    std::vector<Rise> rises_;
};

}  // namespace waymark::detail
