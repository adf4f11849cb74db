#include <algorithm>
#include <waymark/journey.hpp>

#include "projections/journey/adoption.hpp"
#include "projections/journey/hints/walkthrough.hpp"
#include "projections/journey/model/actions.hpp"
#include "projections/play/game.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/handles.hpp"

namespace waymark {

namespace {

/// The plan takes no account of how long its moves take, which matters if a condition reads the clock.
Status check_in_time(const detail::State& state, const std::vector<GhostMove>& moves, const std::string& goal) {
    bool reads_clock = false;
    visit_leaves(*state.rules, [&](const detail::Condition& leaf) { reads_clock |= leaf.measure == Measure::time; });
    if (!reads_clock) return {};
    detail::Game game(state);
    const auto is_done = [&](const std::string& id) {
        return id.empty() || game.state().goals[game.state().names[Kind::goal].find(id)] != 0;
    };
    const bool accepted =
        std::ranges::all_of(moves, [&](const GhostMove& move) { return game.perform(move.action).ok(); });
    if (accepted && is_done(state.rules->win.id) && is_done(goal)) return {};
    return Error{ErrorCode::too_large, "at this pace, the moves that were found do not meet the conditions on time"};
}

/// The moves of a model that make an action at a place.
std::vector<detail::journey::MoveId> moves_making(const detail::journey::Problem& problem, const Action& action,
                                                  const std::string& place) {
    using namespace detail::journey;
    std::vector<MoveId> moves;
    for (MoveId id = 0; id < problem.game.moves.size(); ++id) {
        const std::int32_t from = problem.game.moves[id].from;
        if (from != nowhere && problem.rules().places[from].self.id != place) continue;
        const Action own = action_for(problem.game, {id}, problem.values, problem.state);
        if (own.verb == action.verb && own.id == action.id) moves.push_back(id);
    }
    return moves;
}

}  // namespace

Status Ghost::search(const GameState& from, const SearchBudget& budget) {
    if (!detail::inside(from).rules) {
        return Error{ErrorCode::invalid_input,
                     "this state is from before the game began, so it has no rules to play by"};
    }
    const detail::journey::Problem problem(detail::inside(from), options_.all_items);
    std::vector<detail::journey::MoveId> banned;
    for (const auto& [action, place] : refusals_)
        std::ranges::copy(moves_making(problem, action, place), std::back_inserter(banned));
    GhostOptions options = options_;
    options.budget = budget;
    std::vector<Warning> warnings;
    auto moves = detail::journey::plan_walkthrough(problem, options, banned, warnings);
    if (!moves) return moves.error();
    moves_ = std::move(*moves);
    warnings_ = std::move(warnings);

    GameTime waited_until = from.time();
    for (GhostMove& move : moves_) {
        // A move that waits for the clock comes with the time that it waits until.
        const GameTime until = move.action.time.value_or(waited_until);
        move.wait = until - std::exchange(waited_until, until);
        for (std::size_t step = 0; step < move.details.size(); ++step) {
            std::optional<GameTime>& duration = move.details[step].duration;
            duration =
                std::max(move.wait, options_.pace ? options_.pace(move, step) : duration.value_or(options_.step_time));
        }
    }
    schedule(from.time());
    return {};
}

Result<Ghost> Ghost::plan(const GameState& from, const GhostOptions& options) {
    Ghost ghost;
    ghost.options_ = options;
    if (const Status found = ghost.search(from, options.budget); !found) return found.error();
    if (const Status played = check_in_time(detail::inside(from), ghost.moves_, options.goal); !played)
        return played.error();
    return ghost;
}

Result<Ghost> Ghost::plan(const Rules& rules, const GhostOptions& options) {
    if (!rules.status()) return rules.status().error();
    detail::RuleSet chaptered = detail::inside(rules).rules;
    std::vector<Warning> unsettled;
    detail::derive_chapters(chaptered, unsettled, options.budget);
    return plan(detail::as_game_state(detail::Game::start(chaptered).state()), options);
}

Status Ghost::replan(const GameState& now, const SearchBudget& budget) {
    Status found = search(now, budget);
    if (found) {
        replanned_at_ = now.seq();
    } else if (found.error().code != ErrorCode::cancelled) {
        status_ = GhostStatus::stuck;
        cause_ = found.error().message + (refusals_.empty() ? "" : ", but for those that the game would not make");
    }
    return found;
}

GhostFrame Ghost::follow(const GameState& now, StepReport report, std::string_view why) {
    GhostFrame next = track(now, report, why);
    if (next.status != GhostStatus::astray) return next;
    (void)replan(now, options_.budget);
    return track(now);
}

}  // namespace waymark
