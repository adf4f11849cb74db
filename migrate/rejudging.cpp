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

Judgement as_they_stand(const State& state) {
    Judgement judgement{.earlier_unlocks = std::vector<Unlocks>(state.goals.size()), .counts = state.counts};
    for (const std::uint8_t completed : state.goals) judgement.goals.push_back({.completed = completed != 0});
    return judgement;
}

}  // namespace

Result<std::optional<Judgement>> rejudge(Game& game, const EventSource& history, const State& before,
                                         std::vector<Warning>& warnings) {
    const State& now = game.state();
    const bool has_new_rules = before.rules && before.rules != now.rules;
    if (!before.goals_suspended && (!has_new_rules || judge_alike(*before.rules, *now.rules)))
        return std::optional<Judgement>();
    auto judged = judge(now, PendingHistory(history, game));
    if (!judged && judged.error().code == ErrorCode::not_found) {
        warnings.push_back({"a part of this save's past is gone, so its goals are judged by the present alone"});
        judged = as_they_stand(now);
    }
    if (!judged) return judged.error();
    // With unchanged rules the judge saw no later adoption, so it has not noted what the goals unlocked.
    for (const GoalRule& goal : before.rules->goals) judged->earlier_unlocks[goal.self.ordinal] = goal.unlocks;
    return std::optional(std::move(*judged));
}

void record_judgement(Game& game, const Judgement& judgement, Judged scope) {
    const State& state = game.state();
    const auto is_left = [&](Kind kind, Ordinal ordinal) {
        return scope == Judged::what_rewinds && state.survives_rewind(kind, ordinal);
    };
    judgement.counts.each([&](Measure measure, Ordinal subject, const Count& count) {
        if (count.value == state.counts.value(measure, subject, count.since)) return;
        if (!has_subject(measure) || !is_left(kind_measured_by(measure), subject))
            game.emit(Counts::setting(measure, subject, count));
    });
    for (const GoalRule& goal : state.rules->goals) {
        const Ordinal ordinal = goal.self.ordinal;
        const Judgement::Goal& judged = judgement.goals[ordinal];
        const bool completed = state.goals[ordinal] != 0;
        if (is_left(Kind::goal, ordinal)) continue;
        if (completed && judged.completed) {
            game.unlock(additions(goal.unlocks, judgement.earlier_unlocks[ordinal]), ordinal);
        } else if (judged.completed) {
            game.emit({.type = EventType::goal_granted, .subject = ordinal, .amount = judged.seq});
            game.unlock(goal.unlocks, ordinal);
            if (!judged.paid) game.pay(goal);
        } else if (completed) {
            game.emit({.type = EventType::goal_revoked, .subject = ordinal});
        }
    }
}

}  // namespace waymark::detail
