#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "events/batch.hpp"
#include "events/run_note.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// A run of merged calls crosses a multiple of this only while its numbers have just risen, and by less than 1%.
inline constexpr GameTime run_length = 1000;
/// It never crosses a multiple of this. Ticks alone, while a rate is set, cross both.
inline constexpr GameTime long_run_length = 60'000;

/// The start of the second in which a run began, given its first event.
[[nodiscard]] inline GameTime start_of_run(const Event& first, const TextTable& texts) {
    return first.time - first.time % run_length - seconds_passed_by(first, texts) * run_length;
}

/// Where in an open run calls have changed an event, besides their common time and which one ends the action. A place
/// may be there more than once.
using RunChanges = std::vector<std::uint32_t>;

/// The merged calls since the last cut, as one action: an event for each currency that is accrued, each that is
/// drained and each stat that is tracked. Allocates nothing once warm.
class OpenRun {
public:
    /// `before` is the state that `events` start from. Without it, the run is cut at the end of its second.
    explicit OpenRun(const EventBatch& events = {}, const State* before = nullptr);

    /// Folds `call`, which is the event of the plain action, what a rate has brought, its limit or a `ticked`, and
    /// makes the run's events come to the same. Its time must be the state's. False as for `apply`.
    [[nodiscard]] bool merge(State& state, const Event& call, const TextTable& texts, std::string_view why);

    [[nodiscard]] const EventBatch& batch() const { return batch_; }
    [[nodiscard]] const RunChanges& changes() const { return changes_; }
    [[nodiscard]] bool empty() const { return batch_.empty(); }
    /// Whether it must be cut before a call at the state's time.
    [[nodiscard]] bool is_over(const State& state) const {
        if (empty() || !crosses(state)) return false;
        return is_only_ticks() ? state.rates.empty() : !may_go_on(state);
    }
    /// Whether a call at the state's time would find it longer than a second. It must then be cut, unless it
    /// `has_room` for that call and for the rest of its frame.
    [[nodiscard]] bool is_long(const State& state) const {
        if (empty() || is_only_ticks()) return false;
        return seconds_passed_by(batch_.events.front(), batch_.texts) > 0 || crosses(state);
    }
    [[nodiscard]] bool has_room(const State& state, Verb verb, Ordinal subject, const Amount& number) const;
    void forget_changes() { changes_.clear(); }
    /// Lets other events follow in the same action.
    void leave_open() { batch_.events.back().ends = Boundary::none; }
    void clear() {
        batch_.clear();
        ranges_.clear();
        forget_changes();
    }

private:
    /// Where a number was when it joined the run, and 1% above that. It is empty for one that had no value.
    struct Range {
        Amount low = 1;
        Amount high = 0;

        [[nodiscard]] static Range from(const std::optional<Amount>& level);
        [[nodiscard]] bool has(const Amount& level) const {
            return low <= level && (level < high || (level == low && low == high));
        }
    };

    [[nodiscard]] bool is_only_ticks() const {
        return batch_.size() == 1 && batch_.events.front().type == EventType::ticked;
    }
    [[nodiscard]] bool crosses(const State& state) const {
        return batch_.events.front().time / run_length != state.time / run_length;
    }
    [[nodiscard]] bool may_go_on(const State& state) const;
    void move_to(GameTime time);
    Event* find(EventType type, Ordinal subject);
    void note_place(const Event& event);
    [[nodiscard]] std::uint32_t place_of(const Event& event) const;
    Event& start(EventType type, const Event& call, std::string_view name, std::string_view why);
    [[nodiscard]] bool fold_with_note(State& state, Event& event, const Event& call, const TextTable& texts);
    void start_note(Event& event, std::span<const Count> counts, bool has_rate);
    void extend_note(const Event& event, std::span<const Count> counts, Combine combine, const Amount& amount);

    EventBatch batch_;
    /// For income, drains, stats and limits, by subject: the event's place in the batch. It is stale if another is
    /// there.
    std::array<std::vector<std::uint32_t>, 4> places_;
    /// By place, while the run has no drain.
    std::vector<Range> ranges_;
    RunChanges changes_{};
};

}  // namespace waymark::detail
