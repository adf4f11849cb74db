#pragma once

#include <string_view>

#include "events/batch.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// A run of merged calls never crosses a multiple of this.
inline constexpr GameTime run_length = 1000;

/// The merged calls since the last cut, as one action: an event for each currency that is accrued, each that is
/// drained and each stat that is tracked. Allocates nothing once warm.
class OpenRun {
public:
    explicit OpenRun(const EventBatch& events = {});

    /// Folds `call`, which is the event of the plain action or a `ticked`, and makes the run's events come to the same.
    /// False as for `apply`.
    [[nodiscard]] bool merge(State& state, const Event& call, const TextTable& texts, std::string_view why);

    [[nodiscard]] const EventBatch& batch() const { return batch_; }
    [[nodiscard]] bool empty() const { return batch_.empty(); }
    /// Lets other events follow in the same action.
    void leave_open() { batch_.events.back().ends = Boundary::none; }
    void clear() { batch_.clear(); }

private:
    Event* find(EventType type, Ordinal subject);
    Event& start(EventType type, const Event& call, std::string_view name, std::string_view why);
    void start_note(Event& event, std::span<const Count> counts);
    void extend_note(const Event& event, std::span<const Count> counts, Combine combine, const Amount& amount);

    EventBatch batch_;
    bool has_drains_ = false;
};

}  // namespace waymark::detail
