#include "projections/goals/goal_index.hpp"

#include <algorithm>
#include <functional>

#include "projections/goals/conditions.hpp"
#include "projections/goals/rises.hpp"

namespace waymark::detail {

void GoalIndex::restart(std::shared_ptr<const BoundRules> rules) {
    rules_ = std::move(rules);
    heaps_ = {};
    nearest_.clear();
    suspects_.clear();
    rounds_.assign(rules_ ? rules_->goals.size() : 0, 0);
    for (std::uint32_t goal = 0; goal < rounds_.size(); ++goal) suspect(goal);
}

void GoalIndex::notice_uncommon(const Progress& state, const Event& event) {
    if (event.type == EventType::goal_reopened || event.type == EventType::goal_revoked) {
        if (const GoalRule* goal = rules_->goal(event.subject)) {
            suspect(static_cast<std::uint32_t>(goal - rules_->goals.data()));
        }
    }
    visit_rises(event, [&](Measure measure) {
        const auto& heaps = heaps_[static_cast<std::size_t>(measure)];
        if (event.subject >= heaps.size() || heaps[event.subject].empty()) return;
        if (const auto now = level(state, measure, event.subject)) raise(measure, event.subject, *now);
    });
}

void GoalIndex::raise(Measure measure, Ordinal ordinal, const Amount& level) {
    auto& heaps = heaps_[static_cast<std::size_t>(measure)];
    if (ordinal >= heaps.size()) return;
    Heap& heap = heaps[ordinal];
    while (!heap.empty() && level >= heap.front().threshold) {
        if (heap.front().round == rounds_[heap.front().goal]) suspect(heap.front().goal);
        std::pop_heap(heap.begin(), heap.end());
        heap.pop_back();
    }
    note_nearest(measure, ordinal, heap);
}

void GoalIndex::note_nearest(Measure measure, Ordinal ordinal, const Heap& heap) {
    if (measure != Measure::balance && measure != Measure::earned) return;
    constexpr Amount never = AmountParts::invalid();
    if (ordinal >= nearest_.size()) nearest_.resize(std::size_t{ordinal} + 1, {never, never});
    Amount& nearest = measure == Measure::balance ? nearest_[ordinal].balance : nearest_[ordinal].earned;
    nearest = heap.empty() ? never : std::max(heap.front().threshold, Amount{});
}

void GoalIndex::suspect(std::uint32_t goal) {
    ++rounds_[goal];
    suspects_.push_back(goal);
    std::ranges::push_heap(suspects_, std::greater{});
}

const GoalRule* GoalIndex::take_due(const Progress& state) {
    while (!suspects_.empty()) {
        std::ranges::pop_heap(suspects_, std::greater{});
        const std::uint32_t index = suspects_.back();
        suspects_.pop_back();
        const GoalRule& goal = rules_->goals[index];
        if (state.goals[goal.self.ordinal] != 0) continue;
        ++rounds_[index];
        if (!wait_on_first_unmet(state, goal.conditions, index)) return &goal;
    }
    return nullptr;
}

bool GoalIndex::wait_on_first_unmet(const Progress& state, const Conditions& conditions, std::uint32_t goal) {
    const auto unmet = std::ranges::find_if(conditions, [&](const Condition& one) { return !holds(state, one); });
    if (unmet != conditions.end()) wait_on(state, *unmet, goal);
    return unmet != conditions.end();
}

void GoalIndex::wait_on(const Progress& state, const Condition& condition, std::uint32_t goal) {
    if (condition.measure == Measure::all) {
        wait_on_first_unmet(state, condition.parts, goal);
        return;
    }
    if (condition.measure == Measure::any) {
        for (const Condition& part : condition.parts) wait_on(state, part, goal);
        return;
    }
    auto& heaps = heaps_[static_cast<std::size_t>(condition.measure)];
    if (condition.subject.ordinal >= heaps.size()) heaps.resize(std::size_t{condition.subject.ordinal} + 1);
    Heap& heap = heaps[condition.subject.ordinal];
    if (heap.size() == heap.capacity()) {
        // The unwoken parts of an `any` stay behind, and would pile up over a long game.
        std::erase_if(heap, [&](const Waiter& waiter) { return waiter.round != rounds_[waiter.goal]; });
        std::make_heap(heap.begin(), heap.end());
        heap.reserve(2 * heap.size() + 8);
    }
    heap.push_back({condition.threshold, goal, rounds_[goal]});
    std::push_heap(heap.begin(), heap.end());
    note_nearest(condition.measure, condition.subject.ordinal, heap);
}

}  // namespace waymark::detail
