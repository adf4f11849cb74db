#pragma once

#include <string>
#include <vector>

#include "migrate/timeline.hpp"
#include "store/debugger/report.hpp"
#include "store/log/archive.hpp"

namespace waymark::detail {

/// One event with the action around it.
struct EventContext {
    enum class Cause { action, start, migration, reset, rewind, gap };

    /// Just after the event, so possibly inside the action. For an event in a gap it is the state after that.
    State state;
    Event event;
    Cause cause = Cause::action;
    /// The reset's id.
    std::string reset{};
    /// The event that the rewind went back to, or the first of the gap.
    Amount target{};
    Fate fate = Fate::survived;
    /// The action's first events, as `waymark log` shows them.
    Report action{.json = Node::array()};

    /// Costs a snapshot and a short tail. `seq` must be in the history.
    [[nodiscard]] static Result<EventContext> at(const Archive& archive, const Timeline& timeline, Seq seq);

    /// "`what` at event 7 (0:00:05.000), in version 1.2", and then the action.
    [[nodiscard]] Report report(const std::string& what, std::optional<GameTime> earlier = {}) const;
};

}  // namespace waymark::detail
