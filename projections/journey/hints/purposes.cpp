#include "projections/journey/hints/purposes.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

constexpr std::size_t none = Purpose::none;

/// By move of a plan: the named goals that it completes.
using Completions = std::vector<std::vector<std::size_t>>;

/// Whether a move that cannot be made would only have put something away, or back.
bool only_tidies(const Move& move, const Values& values) {
    if (move.verb == Verb::take) return values[move.takes.front().var] == 0;
    if (move.verb == Verb::install) return values[move.gives.front().var] != 0;
    return move.verb == Verb::drop || move.verb == Verb::uninstall;
}

/// Plays on from `values` without the move `skipped`, until a move or a named goal fails for want of it. Returns
/// the position of that.
std::size_t first_miss(const Model& game, Values values, const Plan& plan, std::size_t skipped,
                       const Completions& completions, Purpose& purpose) {
    // A long grind is not worth replaying for each of its moves.
    const std::size_t horizon = std::max<std::size_t>(4'000'000 / plan.size(), 16);
    // Making room is the purpose only of a move that has no other, so the inventory has no limit here.
    values[load_var] = -var_limit;
    for (std::size_t at = skipped + 1; at < std::min(plan.size(), skipped + horizon); ++at) {
        const Move& move = game.moves[plan[at].move];
        if (move.is_assumption() || game.offers_and_allows(values, plan[at])) {
            game.make(values, plan[at]);
        } else if (!only_tidies(move, values)) {
            purpose.enables = at;
            return at;
        }
        for (const std::size_t goal : completions[at]) {
            if (values[game.goals[goal].var] != 0) continue;
            purpose.serves = goal;
            return at;
        }
    }
    return none;
}

Completions find_completions(const Model& game, Values values, const Plan& plan, const Marks& named_goals) {
    std::vector<std::size_t> open;
    for (std::size_t goal = 0; goal < named_goals.size(); ++goal) {
        if (named_goals[goal] != 0 && values[game.goals[goal].var] == 0) open.push_back(goal);
    }
    const auto is_done = [&](std::size_t goal) { return values[game.goals[goal].var] != 0; };
    Completions completions(plan.size());
    for (std::size_t at = 0; at < plan.size(); ++at) {
        game.make(values, plan[at]);
        std::ranges::copy_if(open, std::back_inserter(completions[at]), is_done);
        std::erase_if(open, is_done);
    }
    return completions;
}

}  // namespace

std::vector<Purpose> find_purposes(const Model& game, Values values, const Plan& plan, const Marks& named_goals) {
    const Completions completions = find_completions(game, values, plan, named_goals);
    std::vector<Purpose> purposes(plan.size());
    std::vector<std::size_t> missed_at(plan.size(), none);
    for (std::size_t at = 0; at < plan.size(); ++at) {
        const Move& move = game.moves[plan[at].move];
        if (!completions[at].empty()) {
            purposes[at].completes = completions[at].front();
        } else if (move.verb != Verb::go) {
            missed_at[at] = first_miss(game, values, plan, at, completions, purposes[at]);
        }
        game.make(values, plan[at]);
    }
    for (std::size_t at = plan.size(); at-- > 0;) {
        Purpose& purpose = purposes[at];
        const std::size_t next = missed_at[at] != none ? missed_at[at] : at + 1;
        purpose.goal = std::min(purpose.completes, purpose.serves);
        if (next == plan.size()) continue;
        if (purpose.goal == none) purpose.goal = purposes[next].goal;
        if (game.moves[plan[at].move].verb != Verb::go) continue;
        const bool goes_on = game.moves[plan[next].move].verb == Verb::go && purposes[next].completes == none;
        purpose.enables = goes_on ? purposes[next].enables : next;
    }
    return purposes;
}

Marks chapter_marks(const Problem& problem) {
    Marks marks(problem.rules().goals.size());
    for (const Ref& goal : problem.rules().chapters.value_or(std::vector<Ref>{})) marks[problem.goal_index(goal)] = 1;
    if (problem.has_win()) marks[problem.goal_index(problem.rules().win)] = 1;
    return marks;
}

}  // namespace waymark::detail::journey
