#include <algorithm>
#include <waymark/journey.hpp>

#include "events/limits.hpp"
#include "projections/journey/adoption.hpp"
#include "projections/journey/hints/json.hpp"
#include "projections/journey/hints/walkthrough.hpp"
#include "projections/play/game.hpp"
#include "projections/state/handles.hpp"

namespace waymark {

namespace {

using detail::Node;

GameTime later_by(GameTime time, GameTime passed) {
    return time + std::clamp<GameTime>(passed, 0, detail::limits::time - time);
}

}  // namespace

std::string GhostMove::to_json() const {
    Node line = detail::journey::node_of(action);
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
    for (std::size_t index = 0; index < ghost.moves_.size(); ++index) {
        GhostMove& move = ghost.moves_[index];
        for (std::size_t step = 0; step < std::max<std::size_t>(move.steps.size(), 1); ++step) {
            const GameTime start =
                std::exchange(time, later_by(time, options.pace ? options.pace(move, step) : second));
            ghost.steps_.push_back({index, step, move.steps.empty() ? move.purpose : move.steps[step], start, time});
        }
        move.action.time = time;
        ghost.steps_.back().action = move.action;
    }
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
