#include "projections/journey/search/state_search.hpp"

#include <algorithm>
#include <queue>

#include "projections/journey/search/state_table.hpp"

namespace waymark::detail::journey {

namespace {

Verdict best_first(const Model& model, Relaxation& relaxation, const Values& start, Budget& budget, bool is_greedy) {
    using Entry = std::pair<std::int64_t, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    StateTable states(start.size());
    std::vector<std::pair<std::uint32_t, MoveId>> arrivals;
    RelaxedPlan relaxed;
    std::optional<std::uint32_t> reached;
    bool is_complete = true;
    bool has_budget = true;
    const auto arrive = [&](const Values& values, std::uint32_t parent, MoveId move) {
        const auto [number, fresh] = states.insert(values);
        has_budget &= budget.spend(states.bytes() + 48 * states.size(), fresh ? 1 + relaxation.size() / 128 : 1);
        if (!fresh) return;
        arrivals.emplace_back(parent, move);
        const Outcome outcome = model.outcome(values);
        if (model.is_out_of_range(values)) {
            is_complete = false;
        } else if (outcome == Outcome::reached && !reached) {
            reached = number;
        } else if (outcome == Outcome::open && relaxation.may_reach(values)) {
            if (is_greedy) relaxation.extract_plan(values, relaxed);
            open.emplace(is_greedy ? relaxed.moves + std::ssize(relaxed.uses) : 0, number);
        }
    };
    arrive(start, 0, no_move);
    for (Values values, next; !reached && !open.empty() && has_budget;) {
        const std::uint32_t number = open.top().second;
        open.pop();
        states.unpack(number, values);
        model.each_move(values, [&](MoveId id) {
            next = values;
            model.make(next, model.moves[id]);
            arrive(next, number, id);
        });
    }
    if (!reached) return open.empty() && is_complete ? Verdict{false} : Verdict{};
    Plan plan;
    for (std::uint32_t number = *reached; number != 0; number = arrivals[number].first)
        plan.push_back(arrivals[number].second);
    std::ranges::reverse(plan);
    return {true, std::move(plan)};
}

}  // namespace

Verdict search_states(const Model& model, Relaxation& relaxation, const Values& start, Budget& budget) {
    constexpr std::uint64_t most_breadth_first = 50'000;
    Budget first(budget, std::min(budget.left() / 2, most_breadth_first));
    const Verdict shortest = best_first(model, relaxation, start, first, false);
    return shortest.possible ? shortest : best_first(model, relaxation, start, budget, true);
}

Plan eliminate_moves(const Model& model, const Values& start, Plan plan, const Budget& budget) {
    constexpr std::size_t longest_worth_trying = 2000;
    Values before = start;
    for (std::size_t left_out = 0;
         left_out < plan.size() && plan.size() <= longest_worth_trying && !budget.cancelled();) {
        Plan shorter(plan.begin(), plan.begin() + static_cast<std::ptrdiff_t>(left_out));
        Values values = before;
        for (std::size_t at = left_out + 1; at < plan.size() && model.outcome(values) == Outcome::open; ++at) {
            if (!model.offers_and_allows(values, model.moves[plan[at]])) continue;
            model.make(values, model.moves[plan[at]]);
            shorter.push_back(plan[at]);
        }
        if (model.outcome(values) == Outcome::reached) {
            plan = std::move(shorter);
        } else {
            model.make(before, model.moves[plan[left_out++]]);
        }
    }
    return plan;
}

}  // namespace waymark::detail::journey
