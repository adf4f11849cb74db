// The ghost's place in its walkthrough. Nothing here searches, so a program can have it without the planner.
#include <algorithm>
#include <utility>

#include "events/limits.hpp"
#include "projections/journey/cursor/differences.hpp"
#include "projections/play/game.hpp"
#include "projections/state/handles.hpp"

namespace waymark {

using detail::State;

namespace {

GameTime later_by(GameTime time, GameTime passed) {
    return time + std::clamp<GameTime>(passed, 0, detail::limits::time - time);
}

/// A move's action on the game's own clock, which reads `time` as the move begins.
Action untimed(const GhostMove& move, GameTime time) {
    Action action = move.action;
    action.time = move.wait > 0 ? std::optional(later_by(time, move.wait)) : std::nullopt;
    return action;
}

std::shared_ptr<const State> outcome_of(const GhostMove& move, const State& state) {
    detail::Game game(state);
    return game.perform(untimed(move, state.time)) ? std::make_shared<const State>(game.state()) : nullptr;
}

/// The rules may allow a move from elsewhere too, but its steps would be others.
bool starts_at(const GhostMove& move, const State& state) {
    const SkillStep& step = move.details.front();
    const std::string& place = step.from.empty() ? step.place : step.from;
    return place.empty() || state.names[Kind::place].find(place) == state.place;
}

bool has_completed(const State& state, const std::string& goal) {
    const detail::Ordinal ordinal = state.names[Kind::goal].find(goal);
    return ordinal != detail::no_ordinal && state.goals[ordinal] != 0;
}

}  // namespace

void Ghost::schedule(GameTime start) {
    steps_.clear();
    GameTime time = now_ = start;
    for (std::size_t index = 0; index < moves_.size(); ++index) {
        GhostMove& move = moves_[index];
        for (std::size_t step = 0; step < move.details.size(); ++step) {
            const SkillStep& detail = move.details[step];
            const GameTime begins = std::exchange(time, later_by(time, detail.duration.value_or(0)));
            steps_.push_back({index, step, move.steps.empty() ? move.purpose : detail.text, begins, time, {}, detail});
        }
        move.action.time = time;
        steps_.back().action = move.action;
    }
    next_ = 0;
    before_ = after_ = nullptr;
    status_ = steps_.empty() ? GhostStatus::finished : GhostStatus::playing;
    cause_.clear();
}

GhostFrame Ghost::frame() const {
    GhostFrame frame{.status = status(), .cause = cause_, .disagreement = disagreement_};
    if (status() == GhostStatus::playing) frame.current = steps_[next_];
    return frame;
}

GhostFrame Ghost::advance(GameTime passed) {
    now_ = later_by(now_, passed);
    std::vector<GhostStep> due;
    if (status() == GhostStatus::playing) {
        for (; next_ < steps_.size() && steps_[next_].end <= now_; ++next_) due.push_back(steps_[next_]);
        if (next_ == steps_.size()) status_ = GhostStatus::finished;
    }
    if (!due.empty()) before_ = after_ = nullptr;
    GhostFrame next = frame();
    next.due = std::move(due);
    if (const auto& step = next.current; step && now_ > step->start)
        next.fraction = static_cast<double>(now_ - step->start) / static_cast<double>(step->end - step->start);
    return next;
}

GhostFrame Ghost::track(const GameState& now, StepReport report, std::string_view why) {
    const State& state = detail::inside(now);
    if (status() == GhostStatus::playing && before_) judge(state, report, why);
    if (status() == GhostStatus::playing && !before_) begin_move(state);
    GhostFrame next = frame();
    if (next.current && next.current->action)
        next.current->action =
            is_made_ ? std::nullopt : std::optional(untimed(moves_[next.current->move], before_->time));
    return next;
}

bool Ghost::has_arrived(const State& now) const {
    const std::string& win = now.rules->win.id;
    return win.empty() ? options_.goal.empty() || has_completed(now, options_.goal) : has_completed(now, win);
}

bool Ghost::wins_from(const State& now, std::size_t move) const {
    detail::Game game(now);
    for (; move < moves_.size(); ++move) {
        if (!starts_at(moves_[move], game.state()) || !game.perform(untimed(moves_[move], game.state().time)))
            return false;
        game.forget_output();
    }
    return has_arrived(game.state());
}

void Ghost::begin_move(const State& now) {
    const bool is_over = next_ == steps_.size();
    if (now.rules && has_arrived(now) && (is_over || !now.rules->win.id.empty())) {
        status_ = GhostStatus::finished;
        return;
    }
    // While nothing but the ghost's own moves is recorded, the plan is as good as it was.
    const bool is_foreseen =
        after_ && after_->seq == now.seq && detail::journey::world_differences(*after_, now).empty();
    const bool holds = now.rules && !is_over && (is_foreseen || wins_from(now, steps_[next_].move));
    after_ = holds ? outcome_of(moves_[steps_[next_].move], now) : nullptr;
    if (after_) {
        next_ -= steps_[next_].step;
        before_ = std::make_shared<const State>(now);
        is_made_ = false;
    } else if (replanned_at_ == now.seq && next_ == 0) {
        status_ = GhostStatus::stuck;
        cause_ = "the save does not accept the moves that were found";
    } else {
        status_ = GhostStatus::astray;
    }
}

void Ghost::end_move() {
    for (const std::size_t move = steps_[next_].move; next_ < steps_.size() && steps_[next_].move == move;) ++next_;
    ++moves_made_;
    before_ = nullptr;
}

void Ghost::give_up_move() {
    const bool is_somewhere = before_->place != detail::no_ordinal;
    refusals_.push_back(
        {moves_[steps_[next_].move].action, is_somewhere ? before_->names[Kind::place][before_->place] : ""});
    status_ = GhostStatus::astray;
}

void Ghost::judge(const State& now, StepReport report, std::string_view why) {
    using namespace detail::journey;
    const GhostStep& step = steps_[next_];
    if (report == StepReport::done && !step.action) {
        ++next_;
        is_made_ = is_made_ || (missing_effects(*before_, *after_, now).empty() &&
                                !missing_effects(*before_, *after_, *before_).empty());
        return;
    }
    StateDifferences missing = missing_effects(*before_, *after_, now);
    const bool is_visible = !missing_effects(*before_, *after_, *before_).empty();
    const bool is_untouched = world_differences(*before_, now).empty();
    StateDifferences differences = world_differences(*after_, now);
    const bool is_as_planned = missing.empty() && differences.empty();
    is_made_ = is_visible && missing.empty();

    if (report == StepReport::none) {
        // The player has done something else, which may or may not leave the plan good.
        if (is_made_ && (!is_as_planned || (!now.rules->win.id.empty() && has_arrived(now)))) end_move();
        if (!is_made_ && now.seq != before_->seq && !(is_untouched && wins_from(now, step.move)))
            before_ = after_ = nullptr;
        return;
    }
    if (report == StepReport::refused) {
        if (is_made_) return end_move();
        const bool is_allowed = outcome_of(moves_[step.move], now) != nullptr && now.place == before_->place;
        if (!is_allowed && step.step == 0) {
            before_ = after_ = nullptr;
            return;
        }
        disagree(is_allowed ? DisagreementKind::refused : DisagreementKind::differs, world_differences(*before_, now),
                 why);
        return give_up_move();
    }
    // A move that changes nothing in the world, such as setting a value, shows only in what it makes possible.
    const bool fails = !(is_visible && missing.empty()) && !wins_from(now, step.move + 1);
    if (is_as_planned && !fails) return end_move();
    const bool is_absent = is_untouched && !is_made_;
    std::erase_if(missing, [&](const StateDifference& one) {
        return std::ranges::count(differences, one.what, &StateDifference::what) > 0;
    });
    differences.insert(differences.end(), missing.begin(), missing.end());
    disagree(is_absent ? DisagreementKind::not_made : DisagreementKind::differs, std::move(differences), why);
    fails ? give_up_move() : end_move();
}

void Ghost::disagree(DisagreementKind kind, std::vector<StateDifference> differences, std::string_view why) {
    if (disagreement_) return;
    const GhostStep& step = steps_[next_];
    const Action action = untimed(moves_[step.move], before_->time);
    std::string text = "Move " + std::to_string(moves_made_ + 1) + ", " + std::string(name_of(action.verb));
    if (!action.id.empty()) text += " " + action.id;
    text += kind == DisagreementKind::refused    ? ": the rules allow it, but the game refused"
            : kind == DisagreementKind::not_made ? ": its steps were done, but the save does not show it"
                                                 : ": the game did something other than the rules say";
    if (!why.empty()) text.append(" (").append(why).append(")");
    for (const auto& [what, expected, found] : differences)
        text.append("; ").append(what).append(" is ").append(found).append(", not ").append(expected);
    disagreement_ = {kind, moves_made_, action, step.detail, std::move(differences), text + "."};
}

}  // namespace waymark
