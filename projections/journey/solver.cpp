#include "projections/journey/solver.hpp"

namespace waymark::detail::journey {

Solver::Solver(const Model& game, const Quest& quest)
    : model_(game.focused(quest)), roads_(model_), relaxation_(model_) {}

Verdict Solver::plan(const Cells& cells, Effort& effort, std::uint64_t seed) {
    return search(cells, effort, true, seed);
}

Verdict Solver::decide(const Cells& cells, Effort& effort) { return search(cells, effort, false, 0); }

bool Solver::is_hopeless(const Cells& cells) {
    const Cells start = model_.adopt(cells);
    const Fate fate = model_.fate(start);
    return model_.faithful && (fate == Fate::failed || (fate == Fate::open && !relaxation_.hopeful(start)));
}

Plan Solver::polish(const Cells& cells, const Plan& plan, const PolishOptions& options, const Effort& effort) {
    return journey::polish(model_, roads_, model_.adopt(cells), plan, options, effort);
}

Atlas& Solver::atlas() {
    if (!atlas_) atlas_ = std::make_unique<Atlas>(model_, relaxation_, options_);
    return *atlas_;
}

bool Solver::refine_atlas() {
    constexpr std::int32_t largest_scale = 16;
    if (atlas().can_pool()) {
        options_.pools = false;
    } else if (options_.scale < largest_scale) {
        options_ = {.scale = options_.scale * 2};
    } else {
        return false;
    }
    atlas_.reset();
    return true;
}

std::optional<bool> Solver::consult_atlas(const Cells& start, Effort& effort) {
    for (;;) {
        const Atlas::Node root = atlas().node(atlas().explore(start, effort));
        if (!root.may_win) return false;
        if (root.wins && model_.only_wins) return true;
        // A sure edge may gain more than it says, and so run into what the quest must avoid. Without pools it may be
        // ruled out.
        const bool finer_may_tell = root.wins ? atlas().can_pool() : root.complete;
        if (!finer_may_tell || !refine_atlas()) return std::nullopt;
    }
}

Verdict Solver::search(const Cells& cells, Effort& effort, bool needs_plan, std::uint64_t seed) {
    const Cells start = model_.adopt(cells);
    Verdict known;
    // The planner and the atlas take turns, with more to spend each round. A greedy search that has gone astray
    // seldom recovers, so the planner starts afresh with other preferences.
    std::uint64_t allowance = 512 + relaxation_.size() * relaxation_.size() / 256;
    for (std::uint64_t round = 0; round == 0 || effort.left() > 0; ++round) {
        Effort planning(effort, allowance * 8);
        Verdict found =
            find_plan(model_, roads_, relaxation_, start, planning, {.seed = seed + round, .patience = allowance});
        if (found.yes() || (found.no() && model_.faithful)) return found;
        if (found.no()) break;
        if (round % 2 == 0) continue;
        if (!known.possible && model_.faithful) {
            Effort proving(effort, allowance * 8);
            known.possible = consult_atlas(start, proving);
            if (known.no() || (known.yes() && !needs_plan)) break;
        }
        allowance *= 2;
    }
    return known;
}

}  // namespace waymark::detail::journey
