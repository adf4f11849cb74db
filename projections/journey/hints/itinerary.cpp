#include "projections/journey/hints/itinerary.hpp"

#include "projections/journey/hints/motives.hpp"

namespace waymark::detail {

using namespace journey;

std::optional<bool> Itinerary::can_win(const Cells& cells, Effort& effort) {
    const Cells focused = solver_.model().adopt(cells);
    if (!plan_.empty() && states_.find(focused)) return true;
    return solver_.decide(focused, effort).possible;
}

std::optional<bool> Itinerary::follow(const Cells& cells, Effort& effort) {
    const Model& model = solver_.model();
    const Cells start = model.adopt(cells);
    if (const auto known = plan_.empty() ? std::nullopt : states_.find(start)) {
        done_ = positions_[*known];
        return true;
    }
    if (start == lost_) return false;

    // The plan is made from one fixed place of the player's zone, and only its first errand is chosen from where they
    // stand. So hints that know nothing of each other agree, and never send the player back and forth.
    Cells anchor = start;
    anchor[place_cell] = solver_.roads().reach(start).zone.front();
    const Verdict verdict = solver_.plan(anchor, effort);
    if (verdict.no()) lost_ = start;
    if (!verdict.plan) return verdict.no() ? std::optional(false) : std::nullopt;
    const Plan general = solver_.polish(anchor, *verdict.plan, {}, effort);
    std::optional<Plan> plan = refit(model, solver_.roads(), anchor, general, start);
    if (!plan) {
        solver_.roads().reach(start).append_stroll(anchor[place_cell], plan.emplace());
        plan->insert(plan->end(), general.begin(), general.end());
    }
    take_up(cells, with_late_assumptions(model, start, std::move(*plan)));
    return true;
}

void Itinerary::take_up(Cells cells, Plan plan) {
    const Model& game = outset.game;
    plan_ = std::move(plan);
    done_ = 0;
    next_chapters_.clear();
    for (const auto& goals : find_completions(game, cells, plan_, chapter_marks(outset))) {
        next_chapters_.push_back(goals.empty() ? Motive::none : goals.front());
    }
    next_chapters_.push_back(outset.goal_index(outset.rules().win));
    for (std::size_t at = plan_.size(); at-- > 0;) {
        if (next_chapters_[at] == Motive::none) next_chapters_[at] = next_chapters_[at + 1];
    }
    states_ = StateTable(cells.size());
    positions_.clear();
    for (std::size_t at = 0; at < plan_.size(); ++at) {
        const std::uint32_t number = states_.insert(solver_.model().adopt(cells)).first;
        positions_.resize(states_.size());
        positions_[number] = at;
        game.make(cells, game.moves[plan_[at]]);
    }
}

}  // namespace waymark::detail
