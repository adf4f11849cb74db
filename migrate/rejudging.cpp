#include "migrate/rejudging.hpp"

#include <algorithm>

#include "migrate/pending_history.hpp"
#include "migrate/rule_changes.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail {

namespace {

Unlocks additions(Unlocks now, const Unlocks& earlier) {
    for (const auto list : {&Unlocks::generators, &Unlocks::flags, &Unlocks::knowledge}) {
        std::erase_if(now.*list, [&](const Ref& ref) {
            return std::ranges::count(earlier.*list, ref.ordinal, &Ref::ordinal) > 0;
        });
    }
    return now;
}

void emit_judged_again(Game& game, Seq missing) {
    game.emit({.type = EventType::goals_resumed, .amount = missing, .total = 1});
}

void emit_open(Game& game, Ordinal goal, bool paid) {
    game.emit({.type = EventType::goal_revoked, .subject = goal, .amount = paid ? 1 : 0});
}

void record_judgement(Game& game, const Judgement& judgement, Judged scope) {
    const State& state = game.state();
    const auto is_left = [&](Kind kind, Ordinal ordinal) {
        return scope == Judged::what_rewinds && state.survives_rewind(kind, ordinal);
    };
    if (scope == Judged::everything ? judgement.missing != state.judged_without
                                    : judgement.missing > state.judged_without)
        emit_judged_again(game, judgement.missing);
    judgement.counts.each([&](Measure measure, Ordinal subject, const Count& count) {
        if (count.value == state.counts.value(measure, subject, count.since)) return;
        if (!has_subject(measure) || !is_left(kind_measured_by(measure), subject))
            game.emit(Counts::setting(measure, subject, count));
    });
    for (const GoalRule& goal : state.rules->goals) {
        const Ordinal ordinal = goal.self.ordinal;
        const Judgement::Goal& judged = judgement.goals[ordinal];
        const bool completed = state.goals[ordinal] != 0;
        const bool paid = judgement.paid[ordinal] != 0;
        const bool is_earned = is_left(Kind::goal, ordinal) ? completed : judged.completed;
        if (completed && is_earned) {
            if (is_left(Kind::goal, ordinal)) continue;
            game.unlock(additions(goal.unlocks, judgement.earlier_unlocks[ordinal]), ordinal);
        } else if (is_earned) {
            game.emit({.type = EventType::goal_granted,
                       .subject = ordinal,
                       .amount = judged.seq,
                       .total = judged.is_between ? judged.time : 0});
            game.unlock(goal.unlocks, ordinal);
            if (!paid) game.pay(goal);
        } else if (completed || paid != (state.prepaid[ordinal] != 0)) {
            emit_open(game, ordinal, paid);
        }
    }
}

/// An update that changes a goal and leaves it completed records nothing of the moment that earns it now. For the goals
/// that stand to be lost for a new id, this asks the rules of `before`.
Result<std::vector<Timeline::Grant>> moments_in_doubt(const Judgement& judgement, const State& before,
                                                      const EventSource& history) {
    std::vector<Timeline::Grant> moments;
    for (const Ordinal goal : judgement.waited) {
        if (goal < before.goals.size() && before.goals[goal] != 0 && !judgement.goals[goal].completed)
            moments.push_back({0, goal});
    }
    if (moments.empty()) return moments;
    const auto earlier = judge(before, history);
    if (!earlier) return earlier.error();
    for (Timeline::Grant& moment : moments) moment.earned = earlier->goals[moment.goal].seq;
    return moments;
}

}  // namespace

bool needs_judging(const State& before, const State& now) {
    if (!before.rules || now.sharing.is_profile) return false;
    return before.goals_suspended || (before.adopted_at != now.adopted_at && !judge_alike(*before.rules, *now.rules));
}

Result<Judgement> rejudge(Game& game, const EventSource& history, const State& before, Judged scope) {
    game.cut_run();
    auto judged = judge(game.state(), PendingHistory(history, game));
    if (!judged) return judged;
    const auto moments = moments_in_doubt(*judged, before, history);
    if (!moments) return moments.error();
    if (!moments->empty()) judged = judge(game.state(), PendingHistory(history, game), *moments);
    if (!judged) return judged;
    for (const GoalRule& goal : before.rules->goals) judged->earlier_unlocks[goal.self.ordinal] = goal.unlocks;
    record_judgement(game, *judged, scope);
    // Later updates must find these moments too.
    for (const auto& [earned, goal] : *moments) {
        if (judged->goals[goal].completed && game.state().goals[goal] != 0)
            game.emit({.type = EventType::goal_granted, .subject = goal, .amount = earned});
    }
    return judged;
}

void recover_payments(Game& game, const EventSource& history) {
    const State& state = game.state();
    const auto may_pay = [&](const GoalRule& goal) {
        return !goal.gives.empty() && state.goals[goal.self.ordinal] == 0 && state.prepaid[goal.self.ordinal] == 0;
    };
    if (state.adopted_at == 1 || state.sharing.is_profile || std::ranges::none_of(state.rules->goals, may_pay)) return;
    // Damage to old events is no reason to refuse a save that needs no migration.
    const auto judged = judge(state, PendingHistory(history, game));
    if (!judged) return;
    const Seq before = state.seq;
    for (const GoalRule& goal : state.rules->goals) {
        if (!may_pay(goal) || judged->paid[goal.self.ordinal] == 0) continue;
        if (state.seq == before) emit_judged_again(game, state.judged_without);
        emit_open(game, goal.self.ordinal, true);
    }
}

}  // namespace waymark::detail
