#pragma once

#include <span>

#include "migrate/hindsight.hpp"
#include "projections/goals/recorded_action.hpp"

namespace waymark::replay {

/// Sees a history as one version of the rules judges it.
class PastObserver {
public:
    virtual ~PastObserver() = default;
    /// With the events of the action that comes next, and at the end with none.
    virtual void between_actions(const detail::State& state, std::span<const detail::Event> next) = 0;
    /// Before an action or a member of a group, where a goal's `on` is judged.
    virtual void before(const detail::State& /*state*/, const detail::RecordedAction& /*action*/) {}
    virtual void after(const detail::State& /*state*/, const detail::Event& /*event*/) {}
};

/// Shows `observer` the history up to `version`, with the names and rules of that state.
[[nodiscard]] Status look_back(const detail::EventSource& history, const detail::State& version,
                               const detail::Timeline& timeline, PastObserver& observer);

}  // namespace waymark::replay
