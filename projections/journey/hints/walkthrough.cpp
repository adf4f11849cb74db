#include "projections/journey/hints/walkthrough.hpp"

#include <algorithm>

#include "projections/journey/hints/motives.hpp"
#include "projections/journey/items.hpp"
#include "projections/journey/model/actions.hpp"
#include "projections/journey/model/words.hpp"
#include "projections/journey/search/dice.hpp"
#include "projections/journey/solver.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail::journey {

namespace {

/// Settles what the ghost is after, and finds a short plan for it.
class Director {
public:
    Director(const Outset& outset, const GhostOptions& options, std::vector<Warning>& warnings)
        : outset_(outset),
          options_(options),
          warnings_(warnings),
          effort_(options.budget),
          headlines_(chapter_marks(outset)) {}

    Result<std::vector<GhostMove>> run() {
        if (Status found = plan_essentials(); !found) return found.error();
        if (options_.all_items) add_items();
        if (options_.seed) add_side_goals(*options_.seed);
        Solver solver(outset_.game, quest_for(wishes_));
        shorten(solver);
        if (effort_.cancelled()) return cancellation();
        plan_ = with_late_assumptions(solver.model(), solver.model().adopt(outset_.cells), std::move(plan_));
        const auto actions = enact(outset_, solver.model(), plan_);
        if (!actions)
            return Error{ErrorCode::too_large, "the game's amounts are beyond the planner: " + actions.error().message};
        return narrate(*actions);
    }

private:
    [[nodiscard]] Quest quest_for(const std::vector<Cell>& wishes) const {
        if (wishes == std::vector{outset_.game.win}) return {};
        std::vector<Test> parts;
        parts.reserve(wishes.size());
        for (const Cell cell : wishes) parts.push_back(Test::at_least(cell));
        return {Test::all(std::move(parts))};
    }

    /// Adds to the wishes, if one run can fulfil them all.
    Verdict wish(const std::vector<Cell>& more, std::uint64_t allowance) {
        std::vector<Cell> wishes = wishes_;
        wishes.insert(wishes.end(), more.begin(), more.end());
        const Cells end = outset_.after(plan_);
        Effort part(effort_, allowance);
        const bool fulfilled = std::ranges::all_of(wishes, [&](Cell cell) { return end[cell] != 0; });
        Verdict verdict =
            fulfilled ? Verdict{true, plan_} : Solver(outset_.game, quest_for(wishes)).plan(outset_.cells, part);
        if (verdict.plan) {
            wishes_ = std::move(wishes);
            plan_ = *verdict.plan;
        }
        return verdict;
    }

    Status require(Cell cell, const std::string& what) {
        const Verdict verdict = wish({cell}, effort_.left());
        if (verdict.plan) return {};
        if (effort_.cancelled()) return cancellation();
        if (verdict.no()) return Error{ErrorCode::not_allowed, "no moves " + what};
        return Error{ErrorCode::too_large, "the search ran out of budget before it found moves that " + what};
    }

    Status plan_essentials() {
        const GoalRule* goal = outset_.rules().goal(outset_.state.names[Kind::goal].find(options_.goal));
        if (goal == nullptr && !options_.goal.empty()) {
            return Error{ErrorCode::unknown_id, "the rules have no goal " + in_quotes(options_.goal)};
        }
        if (goal == nullptr && !outset_.has_win() && !options_.all_items) {
            return Error{ErrorCode::invalid_input, "the rules have no `win`, so the ghost needs a goal to play for"};
        }
        if (outset_.has_win()) {
            if (Status won = require(outset_.game.win, "win the game from here"); !won) return won;
        }
        if (goal == nullptr) return {};
        const std::size_t index = outset_.goal_index(goal->self);
        headlines_[index] = 1;
        return require(outset_.game.goals[index].cell,
                       "complete " + in_quotes(goal->self.id) + (outset_.has_win() ? " and win the game" : ""));
    }

    /// Adds all of `cells`, or else as many as it can. Returns those left out.
    std::vector<Cell> wish_each(std::vector<Cell> cells) {
        if (wish(cells, effort_.left() / 4).plan) return {};
        std::erase_if(cells, [&](Cell cell) { return wish({cell}, effort_.left() / 16).plan.has_value(); });
        return cells;
    }

    void add_items() {
        Effort part(effort_, effort_.left() / 2);
        const auto obtainable = find_obtainable(outset_, plan_, part);
        std::vector<Cell> wanted;
        for (std::size_t item = 0; item < obtainable.size(); ++item) {
            if (obtainable[item].value_or(true)) wanted.push_back(outset_.game.items[item].got);
        }
        for (const Cell cell : wish_each(wanted)) {
            const auto item = std::ranges::find(outset_.game.items, cell, &ItemCells::got) - outset_.game.items.begin();
            const std::string& id = outset_.rules().items[item].self.id;
            warnings_.push_back(
                {.message = "found no run that gets " + in_quotes(id) + " along with the rest", .id = id});
        }
    }

    void add_side_goals(std::uint64_t seed) {
        Dice dice(seed);
        std::vector<std::size_t> open;
        for (std::size_t index = 0; index < headlines_.size(); ++index) {
            if (headlines_[index] == 0 && outset_.cells[outset_.game.goals[index].cell] == 0) open.push_back(index);
        }
        if (open.empty()) return;
        constexpr std::size_t most_side_goals = 6;
        for (std::size_t wanted = 1 + dice.roll(std::min(open.size(), most_side_goals)); wanted > 0 && !open.empty();) {
            std::swap(open[dice.roll(open.size())], open.back());
            if (wish({outset_.game.goals[open.back()].cell}, effort_.left() / 32).plan) {
                headlines_[open.back()] = 1;
                --wanted;
            }
            open.pop_back();
        }
    }

    /// Polishes several plans, each made without one thing that the best so far uses, and keeps the shortest.
    void shorten(Solver& solver) {
        constexpr std::uint64_t trials = 400'000;
        const std::uint64_t rounds = std::min<std::size_t>(plan_.size() / 2, 4000 / (solver.model().moves.size() + 1));
        const std::uint64_t scale = std::min<std::uint64_t>(trials, plan_.size() * plan_.size() * 16);
        plan_ = solver.polish(outset_.cells, plan_, {.trials = 2 * trials}, effort_);
        Dice dice(1);
        for (std::uint64_t round = 1; round <= rounds && effort_.left() > 0 && !plan_.empty(); ++round) {
            Quest quest = quest_for(wishes_);
            const MoveId doubted = plan_[dice.roll(plan_.size())];
            if (outset_.game.moves[doubted].verb != Verb::go) quest.banned = {doubted};
            Solver other(outset_.game, quest);
            Effort part(effort_, 16 * other.relaxation().size());
            const Verdict found = (other.is_hopeless(outset_.cells) ? solver : other).plan(outset_.cells, part, round);
            if (!found.plan) continue;
            Plan rival = solver.polish(outset_.cells, *found.plan, {.trials = scale, .seed = round}, effort_);
            if (rival.size() < plan_.size()) plan_ = std::move(rival);
        }
        plan_ = solver.polish(outset_.cells, plan_, {.trials = 2 * scale, .seed = 1}, effort_);
    }

    [[nodiscard]] std::string purpose_of(std::size_t at, const Motive& motive) const {
        const Model& game = outset_.game;
        const Move& move = game.moves[plan_[at]];
        std::string deed = sentence(phrase_for(game, move));
        const auto goal_name = [&](std::size_t goal) { return stopped(outset_.rules().goals[goal].shown_name()); };
        if (motive.completes != Motive::none) return deed + " That completes: " + goal_name(motive.completes);
        if (motive.serves != Motive::none) return deed + " Needed for: " + goal_name(motive.serves);
        if (motive.enables == Motive::none) return deed + (move.load < 0 ? " That makes room." : "");
        if (game.moves[plan_[motive.enables]].is_assumption()) return deed;
        return deed + (move.verb == Verb::go ? " Next: " : " Needed for: ") +
               sentence(phrase_for(game, game.moves[plan_[motive.enables]]));
    }

    [[nodiscard]] std::vector<GhostMove> narrate(const std::vector<Enacted>& actions) const {
        const std::vector<Motive> motives = find_motives(outset_.game, outset_.cells, plan_, headlines_);
        std::vector<GhostMove> moves;
        for (const auto& [action, at] : actions) {
            const Move& move = outset_.game.moves[plan_[at]];
            GhostMove& made = moves.emplace_back(GhostMove{.action = action, .purpose = purpose_of(at, motives[at])});
            if (motives[at].goal != Motive::none) made.goal = outset_.rules().goals[motives[at].goal].self.id;
            if (action.verb != move.verb) continue;
            Skill skill = skill_in(outset_.state, move.skill);
            made.skill = std::move(skill.id);
            made.steps = std::move(skill.steps);
        }
        return moves;
    }

    const Outset& outset_;
    const GhostOptions& options_;
    std::vector<Warning>& warnings_;
    Effort effort_;
    Marks headlines_;
    std::vector<Cell> wishes_;
    Plan plan_;
};

}  // namespace

Result<std::vector<GhostMove>> plan_walkthrough(const Outset& outset, const GhostOptions& options,
                                                std::vector<Warning>& warnings) {
    return Director(outset, options, warnings).run();
}

}  // namespace waymark::detail::journey
