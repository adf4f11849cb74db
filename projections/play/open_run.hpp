#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "events/batch.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// A run of merged calls never crosses a multiple of this, unless it is only ticks while a rate is set.
inline constexpr GameTime run_length = 1000;

/// Where in an open run calls have changed an event, besides their common time and which one ends the action. A place
/// may be there more than once.
using RunChanges = std::vector<std::uint32_t>;

/// The merged calls since the last cut, as one action: an event for each currency that is accrued, each that is
/// drained and each stat that is tracked. Allocates nothing once warm.
class OpenRun {
public:
    explicit OpenRun(const EventBatch& events = {});

    /// Folds `call`, which is the event of the plain action, what a rate has brought, its limit or a `ticked`, and
    /// makes the run's events come to the same. False as for `apply`.
    [[nodiscard]] bool merge(State& state, const Event& call, const TextTable& texts, std::string_view why);

    [[nodiscard]] const EventBatch& batch() const { return batch_; }
    [[nodiscard]] const RunChanges& changes() const { return changes_; }
    [[nodiscard]] bool empty() const { return batch_.empty(); }
    /// Whether it must be cut before a call at the state's time.
    [[nodiscard]] bool is_over(const State& state) const {
        if (empty() || batch_.events.front().time / run_length == state.time / run_length) return false;
        return state.rates.empty() || batch_.size() > 1 || batch_.events.front().type != EventType::ticked;
    }
    void forget_changes() { changes_.clear(); }
    /// Lets other events follow in the same action.
    void leave_open() { batch_.events.back().ends = Boundary::none; }
    void clear() {
        batch_.clear();
        forget_changes();
    }

private:
    Event* find(EventType type, Ordinal subject);
    void note_place(const Event& event);
    [[nodiscard]] std::uint32_t place_of(const Event& event) const;
    Event& start(EventType type, const Event& call, std::string_view name, std::string_view why);
    void start_note(Event& event, std::span<const Count> counts, bool has_rate);
    void extend_note(const Event& event, std::span<const Count> counts, Combine combine, const Amount& amount);

    EventBatch batch_;
    /// For income, drains, stats and limits, by subject: the event's place in the batch. It is stale if another is
    /// there.
    std::array<std::vector<std::uint32_t>, 4> places_;
    RunChanges changes_{};
};

}  // namespace waymark::detail
