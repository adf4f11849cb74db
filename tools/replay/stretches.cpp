#include "tools/replay/stretches.hpp"

#include <algorithm>
#include <utility>

#include "projections/goals/conditions.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

bool gains_by_income(const Condition& condition) {
    if (condition.measure == Measure::all || condition.measure == Measure::any) {
        return std::ranges::all_of(condition.parts, gains_by_income);
    }
    bool moves = false;
    visit_leaves(condition, [&](const Condition& leaf) {
        moves =
            moves || leaf.measure <= Measure::spent || leaf.measure == Measure::stat || leaf.measure == Measure::time;
    });
    return !moves || !may_turn_false(condition);
}

bool is_rise(const State& state, const Event& event) {
    using enum EventType;
    if (event.type != noted && event.type != tracked) return event.type == earned || event.type == accrued;
    const Combine combine = state.stat_infos[event.subject].combine;
    // A first note can lower the sum of a family.
    return !event.amount.is_negative() && (combine == Combine::sum || combine == Combine::max);
}

}  // namespace

bool only_gains_by_income(const Check& check) {
    return check.trigger == nullptr && std::ranges::all_of(check.conditions, gains_by_income);
}

StretchFinder::StretchFinder(const Survey& survey, const std::vector<Check>& checks,
                             const std::vector<std::size_t>& numbers)
    : survey_(survey),
      by_thing_(survey.things.size()),
      by_balance_(survey.end.currencies.size()),
      by_kind_(kind_count),
      by_goal_(survey.end.goals.size()) {
    for (const std::size_t number : numbers) {
        const Check& check = checks[number];
        const std::size_t search = all_.emplace_back(searches_.size());
        searches_.push_back({number, &check, ClosestMoment(check.conditions, nullptr)});
        if (check.goal != no_ordinal) by_goal_[check.goal].push_back(search);
        visit_leaves(check.conditions, [&](const Condition& leaf) {
            if (leaf.measure == Measure::time) return;
            const Kind kind = kind_measured_by(leaf.measure);
            if (leaf.is_family() || leaf.measure == Measure::at) {
                by_kind_[static_cast<std::size_t>(kind)].push_back(search);
            } else {
                by_thing_[survey.number(kind, leaf.subject.ordinal)].push_back(search);
            }
            if (leaf.measure == Measure::balance) by_balance_[leaf.subject.ordinal].push_back(search);
        });
    }
}

void StretchFinder::between_actions(const State& state, std::span<const Event> next) {
    if (state.seq == 0) return;
    if (next.empty() || stretch_of(state.seq + next.size()) != stretch_of(state.seq)) return look(state, all_);
    for (const Event& event : next) look_before(state, event);
}

void StretchFinder::look_before(const State& state, const Event& event) {
    using enum EventType;
    const auto kind = subject_kind(event.type);
    if (event.type == reset || event.type == rewound || event.type == rules_adopted || event.type == resets_imported) {
        look(state, all_);
    } else if (!kind || event.subject >= state.names[*kind].size() || is_rise(state, event)) {
        return;
    } else if (event.type == spent || event.type == drained) {
        look(state, by_balance_[event.subject]);
    } else {
        look(state, by_thing_[survey_.number(*kind, event.subject)]);
        look(state, by_kind_[static_cast<std::size_t>(*kind)]);
    }
}

void StretchFinder::look(const State& state, const Searches& searches) {
    for (const std::size_t index : searches) {
        Search& search = searches_[index];
        if (search.settled || std::exchange(search.looked_at, state.seq) == state.seq) continue;
        search.closest.look(state);
        search.settled = search.closest.nearest() == state.seq && holds(state, search.check->conditions);
    }
}

void StretchFinder::after(const State&, const Event& event) {
    if (event.type != EventType::goal_reopened) return;
    for (const std::size_t search : by_goal_[event.subject]) end_attempt(searches_[search]);
}

void StretchFinder::end_attempt(Search& search) {
    stretches_[stretch_of(search.closest.nearest())].insert(search.number);
    if (!search.settled) {
        for (const Seq seq : search.closest.record_moments()) stretches_[stretch_of(seq)].insert(search.number);
    }
    search.closest.restart();
    search.settled = false;
}

std::map<Seq, std::set<std::size_t>> StretchFinder::finish() {
    for (Search& search : searches_) end_attempt(search);
    return std::move(stretches_);
}

}  // namespace waymark::replay
