#include "migrate/overlay.hpp"

#include "projections/goals/reopening.hpp"

namespace waymark::detail {

namespace {

/// No condition asks whether a generator is unlocked, so only these two matter here.
template <class Visit>
void visit_marks(const GoalRule& goal, const Visit& visit) {
    for (const Ref& flag : goal.unlocks.flags) visit({Kind::flag, flag.ordinal});
    for (const Ref& knowledge : goal.unlocks.knowledge) visit({Kind::knowledge, knowledge.ordinal});
}

}  // namespace

Overlay::Overlay(State& state, const Timeline& timeline, std::function<void(const Event&)> notice)
    : state_(state), notice_(std::move(notice)), goals_(state.goals.size()), moments_(timeline) {
    for (const GoalRule& goal : state.rules->goals) {
        if (goal.survives_rewind)
            visit_marks(goal, [&](const Mark& mark) { keepers_.emplace(mark, goal.self.ordinal); });
    }
}

void Overlay::complete(const GoalRule& goal, bool is_between_actions) {
    if (goals_[goal.self.ordinal].completed) return;
    set_goal(goal.self.ordinal, {true, state_.seq + (is_between_actions ? 1 : 0), state_.time, is_between_actions});
    unlock_for(goal);
}

void Overlay::open(Ordinal goal) { set_goal(goal, {}); }

void Overlay::reset(std::span<const ResetRule* const> resets) {
    for (const Event& event : reopening(state_, resets)) {
        const Kind kind = *subject_kind(event.type);
        if (kind == Kind::goal) {
            open(event.subject);
        } else {
            lock({kind, event.subject});
        }
    }
}

void Overlay::before_recorded(const Event& event) {
    if (is_rewinding_) keep_if_provided({*subject_kind(event.type), event.subject});
}

void Overlay::after_recorded(const Event& event) {
    const Mark mark{*subject_kind(event.type), event.subject};
    if (!unlocked_.contains(mark)) return;
    touch(mark);
    unlocked_.erase(mark);
}

bool Overlay::start_rewind(Seq target) {
    is_rewinding_ = true;
    const auto past = moments_.go_back(target, [this](const Mark& mark) { return value_of(mark); });
    if (!past) return false;
    for (const auto& [mark, value] : *past) {
        if (mark.first == Kind::goal) {
            set_goal(mark.second, value);
        } else if (value.completed) {
            to_unlock_.push_back(mark);
        } else {
            keep_if_provided(mark);
            lock(mark);
        }
    }
    return true;
}

void Overlay::keep_if_provided(const Mark& mark) {
    for (auto [keeper, end] = keepers_.equal_range(mark); keeper != end; ++keeper) {
        if (goals_[keeper->second].completed && in_state(mark) != 0) return to_unlock_.push_back(mark);
    }
}

void Overlay::finish_rewind() {
    is_rewinding_ = false;
    for (const Mark& mark : std::exchange(to_unlock_, {})) unlock(mark);
}

void Overlay::forget_unlocks() {
    for (const Mark& mark : unlocked_) touch(mark);
    unlocked_.clear();
}

void Overlay::start_afresh(const std::function<bool(const GoalRule&)>& stays) {
    for (const Mark& mark : std::set(unlocked_)) lock(mark);
    for (const GoalRule& goal : state_.rules->goals) {
        const Ordinal ordinal = goal.self.ordinal;
        const Judgement::Goal judged = goals_[ordinal];
        const bool was_recorded = state_.goals[ordinal] != 0;
        if (!stays(goal)) {
            open(ordinal);
            continue;
        }
        set_goal(ordinal, judged.completed ? judged : Judgement::Goal{true, state_.seq, state_.time});
        // The unlocks of a completion that really happened are in the state, unless play has cleared them since.
        if (!was_recorded) unlock_for(goal);
    }
}

Judgement::Goal Overlay::value_of(const Mark& mark) const {
    return mark.first == Kind::goal ? goals_[mark.second] : Judgement::Goal{unlocked_.contains(mark)};
}

std::uint8_t& Overlay::in_state(const Mark& mark) const {
    const Kind kind = mark.first;
    return (kind == Kind::goal ? state_.goals : kind == Kind::flag ? state_.flags : state_.knowledge)[mark.second];
}

void Overlay::touch(const Mark& mark) {
    if (moments_.is_recording() && !state_.survives_rewind(mark.first, mark.second))
        moments_.touch(mark, value_of(mark));
}

void Overlay::set_goal(Ordinal goal, const Judgement::Goal& judged) {
    touch({Kind::goal, goal});
    goals_[goal] = judged;
    show({Kind::goal, goal}, judged.completed);
}

void Overlay::unlock_for(const GoalRule& goal) {
    visit_marks(goal, [&](const Mark& mark) { unlock(mark); });
}

void Overlay::unlock(const Mark& mark) {
    if (in_state(mark) != 0) return;
    touch(mark);
    unlocked_.insert(mark);
    show(mark, true);
}

void Overlay::lock(const Mark& mark) {
    if (!unlocked_.contains(mark)) return;
    touch(mark);
    unlocked_.erase(mark);
    show(mark, false);
}

void Overlay::show(const Mark& mark, bool on) {
    using enum EventType;
    const EventType type = mark.first == Kind::goal   ? (on ? goal_completed : goal_reopened)
                           : mark.first == Kind::flag ? (on ? flag_set : flag_cleared)
                                                      : (on ? learned : forgotten);
    in_state(mark) = on ? 1 : 0;
    state_.recount(mark.first, mark.second);
    notice_({.type = type, .subject = mark.second});
}

}  // namespace waymark::detail
