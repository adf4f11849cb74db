#include "projections/journey/search/breadth_first.hpp"

#include <algorithm>

#include "projections/journey/search/state_table.hpp"

namespace waymark::detail::journey {

Verdict find_shortest_plan(const Model& model, Relaxation& relaxation, const Values& start, Budget& budget) {
    StateTable states(start.size());
    states.insert(start);
    std::vector<std::pair<std::uint32_t, MoveId>> arrivals(1);
    std::optional<std::uint32_t> reached;
    if (model.outcome(start) == Outcome::reached) reached = 0;
    bool is_complete = true;
    Values values;
    Values next;
    for (std::uint32_t number = 0; !reached && number < states.size(); ++number) {
        if (!budget.spend(states.bytes() + 16 * states.size(), 1 + relaxation.size() / 128)) return {};
        states.unpack(number, values);
        const bool is_in_range = !model.is_out_of_range(values);
        is_complete = is_complete && is_in_range;
        if (!is_in_range || model.outcome(values) != Outcome::open || relaxation.is_dead_end(values)) continue;
        model.each_move(values, [&](MoveId id) {
            next = values;
            model.make(next, model.moves[id]);
            const auto [to, fresh] = states.insert(next);
            budget.spend(0);
            if (fresh) arrivals.emplace_back(number, id);
            if (!reached && model.outcome(next) == Outcome::reached && !model.is_out_of_range(next)) reached = to;
        });
    }
    if (!reached) return is_complete ? Verdict{false} : Verdict{};
    Plan plan;
    for (std::uint32_t number = *reached; number != 0; number = arrivals[number].first)
        plan.push_back({arrivals[number].second});
    std::ranges::reverse(plan);
    return {true, std::move(plan)};
}

}  // namespace waymark::detail::journey
