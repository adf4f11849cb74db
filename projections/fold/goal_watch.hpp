#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "projections/fold/state.hpp"

namespace waymark::detail {

/// Finds the goals that have come to hold without looking at the others.
///
/// Every condition is "at least", so an open goal can only come to hold after some condition that is false now
/// turns true. Each goal waits on such a condition, in a heap per measured number, and a change compares one number
/// with the top of its heap.
class GoalWatch {
public:
    /// Watches the goals of `rules`, all of which are checked by the next `take_due`.
    void restart(std::shared_ptr<const BoundRules> rules);

    /// Call after folding each event.
    void notice(const State& state, const Event& event) {
        if (event.type == EventType::earned || event.type == EventType::accrued) {
            const Currency& currency = state.currencies[event.subject];
            raise(Measure::balance, event.subject, currency.balance);
            raise(Measure::earned, event.subject, currency.earned);
        } else {
            notice_uncommon(state, event);
        }
    }

    /// False if `take_due` would find nothing.
    [[nodiscard]] bool may_be_due() const { return !suspects_.empty(); }
    /// The first open goal in file order whose conditions hold, which the caller must complete. Null if none does.
    const GoalRule* take_due(const State& state);

private:
    struct Waiter {
        Amount threshold;
        std::uint32_t goal;
        std::uint32_t round;  ///< Stale unless it is still the goal's.
        bool operator<(const Waiter& other) const { return threshold > other.threshold; }
    };
    using Heap = std::vector<Waiter>;
    static constexpr std::size_t leaf_measures = static_cast<std::size_t>(Measure::any);

    void raise(Measure measure, Slot slot, const Amount& level) {
        auto& heaps = heaps_[static_cast<std::size_t>(measure)];
        if (slot < heaps.size() && !heaps[slot].empty() && level >= heaps[slot].front().threshold) {
            wake(heaps[slot], level);
        }
    }
    void notice_uncommon(const State& state, const Event& event);
    void wake(Heap& heap, const Amount& level);
    void suspect(std::uint32_t goal);
    /// False if all of them hold.
    bool wait_on_first_unmet(const State& state, const Conditions& conditions, std::uint32_t goal);
    void wait_on(const State& state, const Condition& condition, std::uint32_t goal);

    std::shared_ptr<const BoundRules> rules_;
    std::array<std::vector<Heap>, leaf_measures> heaps_;
    std::vector<std::uint32_t> rounds_;
    std::vector<std::uint32_t> suspects_;  ///< A min-heap of goals to check.
};

}  // namespace waymark::detail
