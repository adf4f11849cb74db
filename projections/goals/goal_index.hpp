#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "events/amount_parts.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {

/// Finds the goals that have come to hold without looking at the others.
///
/// Every condition is "at least", so an open goal can only come to hold after some condition that is false now
/// turns true. Each goal waits on such a condition, in a heap per measured number, and a change compares one number
/// with the top of its heap.
class GoalIndex {
public:
    /// Watches the goals of `rules`, all of which are checked by the next `take_due`.
    void restart(std::shared_ptr<const BoundRules> rules);

    /// Call after folding each event.
    void notice(const Progress& state, const Event& event) {
        if (event.type == EventType::earned || event.type == EventType::accrued) {
            if (event.subject >= nearest_.size()) return;
            const Currency& now = state.currencies[event.subject];
            const Currency& nearest = nearest_[event.subject];
            if (rank(now.balance) >= rank(nearest.balance)) raise(Measure::balance, event.subject, now.balance);
            if (rank(now.earned) >= rank(nearest.earned)) raise(Measure::earned, event.subject, now.earned);
        } else {
            notice_uncommon(state, event);
        }
    }

    /// False if `take_due` would find nothing.
    [[nodiscard]] bool may_be_due() const { return !suspects_.empty(); }
    /// The first open goal in file order whose conditions hold, which the caller must complete. Null if none does.
    const GoalRule* take_due(const Progress& state);

private:
    struct Waiter {
        Amount threshold;
        std::uint32_t goal;
        std::uint32_t round;  ///< Stale unless it is still the goal's.
        bool operator<(const Waiter& other) const { return threshold > other.threshold; }
    };
    using Heap = std::vector<Waiter>;
    static constexpr std::size_t leaf_measures = static_cast<std::size_t>(Measure::any);

    /// Orders amounts that are not negative, with no branch to mispredict.
    static Wide rank(const Amount& amount) {
        const auto exponent = static_cast<std::uint64_t>(AmountParts::exponent(amount)) ^ std::uint64_t{1} << 63U;
        return Wide{exponent} << 64U | static_cast<std::uint64_t>(AmountParts::coefficient(amount));
    }
    void raise(Measure measure, Ordinal ordinal, const Amount& level);
    void note_nearest(Measure measure, Ordinal ordinal, const Heap& heap);
    void notice_uncommon(const Progress& state, const Event& event);
    void suspect(std::uint32_t goal);
    /// False if all of them hold.
    bool wait_on_first_unmet(const Progress& state, const Conditions& conditions, std::uint32_t goal);
    void wait_on(const Progress& state, const Condition& condition, std::uint32_t goal);

    std::shared_ptr<const BoundRules> rules_;
    std::array<std::vector<Heap>, leaf_measures> heaps_;
    /// By currency, the tops of its heaps for balance and earned. Invalid, and so never reached, where there is none.
    std::vector<Currency> nearest_;
    std::vector<std::uint32_t> rounds_;
    std::vector<std::uint32_t> suspects_;  ///< A min-heap of goals to check.
};

}  // namespace waymark::detail
