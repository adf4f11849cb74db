#include "projections/journey/hints/motives.hpp"

#include <algorithm>

namespace waymark::detail::journey {

namespace {

constexpr std::size_t none = Motive::none;

/// Whether a move that cannot be made would only have put something away, or back.
bool only_tidies(const Move& move, const Cells& cells) {
    if (move.verb == Verb::take) return cells[move.takes.front().cell] == 0;
    if (move.verb == Verb::install) return cells[move.gives.front().cell] != 0;
    return move.verb == Verb::drop || move.verb == Verb::uninstall;
}

/// Plays on from `cells` without the move `skipped`, until a move or a headline goal fails for want of it. Returns
/// the position of that.
std::size_t first_miss(const Model& game, Cells cells, const Plan& plan, std::size_t skipped,
                       const Completions& completions, Motive& motive) {
    // A long grind is not worth replaying for each of its moves.
    const std::size_t horizon = std::max<std::size_t>(4'000'000 / plan.size(), 16);
    // Making room is the purpose only of a move that has no other, so the hold has no limit here.
    cells[load_cell] = -cell_limit;
    for (std::size_t at = skipped + 1; at < std::min(plan.size(), skipped + horizon); ++at) {
        const Move& move = game.moves[plan[at]];
        if (move.is_assumption() || game.allows(cells, move)) {
            game.make(cells, move);
        } else if (!only_tidies(move, cells)) {
            return motive.enables = at;
        }
        for (const std::size_t goal : completions[at]) {
            if (cells[game.goals[goal].cell] != 0) continue;
            motive.serves = goal;
            return at;
        }
    }
    return none;
}

}  // namespace

Completions find_completions(const Model& game, Cells cells, const Plan& plan, const Marks& headlines) {
    std::vector<std::size_t> open;
    for (std::size_t goal = 0; goal < headlines.size(); ++goal) {
        if (headlines[goal] != 0 && cells[game.goals[goal].cell] == 0) open.push_back(goal);
    }
    const auto is_done = [&](std::size_t goal) { return cells[game.goals[goal].cell] != 0; };
    Completions completions(plan.size());
    for (std::size_t at = 0; at < plan.size(); ++at) {
        game.make(cells, game.moves[plan[at]]);
        std::ranges::copy_if(open, std::back_inserter(completions[at]), is_done);
        std::erase_if(open, is_done);
    }
    return completions;
}

std::vector<Motive> find_motives(const Model& game, Cells cells, const Plan& plan, const Marks& headlines) {
    const Completions completions = find_completions(game, cells, plan, headlines);
    std::vector<Motive> motives(plan.size());
    std::vector<std::size_t> missed_at(plan.size(), none);
    for (std::size_t at = 0; at < plan.size(); ++at) {
        const Move& move = game.moves[plan[at]];
        if (!completions[at].empty()) {
            motives[at].completes = completions[at].front();
        } else if (move.verb != Verb::go) {
            missed_at[at] = first_miss(game, cells, plan, at, completions, motives[at]);
        }
        game.make(cells, move);
    }
    for (std::size_t at = plan.size(); at-- > 0;) {
        Motive& motive = motives[at];
        const std::size_t next = missed_at[at] != none ? missed_at[at] : at + 1;
        motive.goal = std::min(motive.completes, motive.serves);
        if (next == plan.size()) continue;
        if (motive.goal == none) motive.goal = motives[next].goal;
        if (game.moves[plan[at]].verb != Verb::go) continue;
        const bool goes_on = game.moves[plan[next]].verb == Verb::go && motives[next].completes == none;
        motive.enables = goes_on ? motives[next].enables : next;
    }
    return motives;
}

Marks chapter_marks(const Outset& outset) {
    Marks marks(outset.rules().goals.size());
    for (const Ref& goal : outset.rules().chapters.value_or(std::vector<Ref>{})) marks[outset.goal_index(goal)] = 1;
    if (outset.has_win()) marks[outset.goal_index(outset.rules().win)] = 1;
    return marks;
}

}  // namespace waymark::detail::journey
