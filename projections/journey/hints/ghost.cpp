#include <algorithm>
#include <waymark/journey.hpp>

#include "events/limits.hpp"
#include "projections/journey/adoption.hpp"
#include "projections/journey/hints/walkthrough.hpp"
#include "projections/play/game.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/report_table.hpp"

namespace waymark {

namespace {

using detail::Node;

GameTime later_by(GameTime time, GameTime passed) {
    return time + std::clamp<GameTime>(passed, 0, detail::limits::time - time);
}

/// The plan takes no account of how long its moves take, which matters if a condition reads the clock.
Status check_in_time(const detail::journey::Problem& problem, const std::vector<GhostMove>& moves,
                     const std::string& goal) {
    bool reads_clock = false;
    visit_leaves(problem.rules(), [&](const detail::Condition& leaf) { reads_clock |= leaf.measure == Measure::time; });
    if (!reads_clock) return {};
    detail::Game game(problem.state);
    const auto is_done = [&](const std::string& id) {
        return id.empty() || game.state().goals[game.state().names[Kind::goal].find(id)] != 0;
    };
    const bool accepted =
        std::ranges::all_of(moves, [&](const GhostMove& move) { return game.perform(move.action).ok(); });
    if (accepted && is_done(problem.rules().win.id) && is_done(goal)) return {};
    return Error{ErrorCode::too_large, "at this pace, the moves that were found do not meet the conditions on time"};
}

}  // namespace

std::string GhostMove::to_json() const {
    Node line = detail::report_of(action);
    line.add("goal", goal.empty() ? Node() : Node(goal));
    line.add("purpose", purpose);
    line.add("steps", Node::array(steps));
    return detail::to_json(line);
}

Result<Ghost> Ghost::plan(const GameState& from, const GhostOptions& options) {
    constexpr GameTime second = 1000;
    if (!detail::inside(from).rules) {
        return Error{ErrorCode::invalid_input,
                     "this state is from before the game began, so it has no rules to play by"};
    }
    Ghost ghost;
    const detail::journey::Problem problem(detail::inside(from), options.all_items);
    auto moves = detail::journey::plan_walkthrough(problem, options, ghost.warnings_);
    if (!moves) return moves.error();
    ghost.moves_ = std::move(*moves);

    GameTime time = ghost.now_ = from.time();
    GameTime waited_until = time;
    for (std::size_t index = 0; index < ghost.moves_.size(); ++index) {
        GhostMove& move = ghost.moves_[index];
        // A move that waits for the clock comes with the time that it waits until.
        const GameTime until = move.action.time.value_or(waited_until);
        const GameTime wait = until - std::exchange(waited_until, until);
        for (std::size_t step = 0; step < std::max<std::size_t>(move.steps.size(), 1); ++step) {
            const GameTime start =
                std::exchange(time, later_by(time, std::max(wait, options.pace ? options.pace(move, step) : second)));
            ghost.steps_.push_back({index, step, move.steps.empty() ? move.purpose : move.steps[step], start, time});
        }
        move.action.time = time;
        ghost.steps_.back().action = move.action;
    }
    if (const Status played = check_in_time(problem, ghost.moves_, options.goal); !played) return played.error();
    return ghost;
}

Result<Ghost> Ghost::plan(const Rules& rules, const GhostOptions& options) {
    if (!rules.status()) return rules.status().error();
    detail::RuleSet chaptered = detail::inside(rules).rules;
    std::vector<Warning> unsettled;
    detail::derive_chapters(chaptered, unsettled, options.budget);
    return plan(detail::as_game_state(detail::Game::start(chaptered).state()), options);
}

GhostFrame Ghost::advance(GameTime passed) {
    now_ = later_by(now_, passed);
    GhostFrame frame;
    for (; !finished() && steps_[next_].end <= now_; ++next_) frame.due.push_back(steps_[next_]);
    if (finished()) return frame;
    const GhostStep& step = frame.current.emplace(steps_[next_]);
    frame.fraction = static_cast<double>(now_ - step.start) / static_cast<double>(step.end - step.start);
    return frame;
}

}  // namespace waymark
